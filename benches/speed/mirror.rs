//! Serves a page cache on loopback, as a site on which nothing is new.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};

/// A cache need not have any profile.
const ROBOTS_TXT: &str = "User-agent: *\nDisallow: /Rikishi.aspx\n";

/// Serves until the benchmark ends, and returns the address.
pub fn serve(raw: PathBuf, latest: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.incoming().try_for_each(|stream| answer(&stream?, &raw, &latest)));
    address
}

fn answer(mut stream: &TcpStream, raw: &Path, latest: &str) -> io::Result<()> {
    let head: Vec<String> =
        BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let path = head[0].split(' ').nth(1).unwrap();
    let value = |key| path.split(['?', '&']).find_map(|pair| pair.strip_prefix(key));
    let folder = raw.join(format!("honbasho-{}", value("b=").unwrap_or(latest)));
    let body = match value("d=") {
        _ if path == "/robots.txt" => ROBOTS_TXT.into(),
        None => fs::read(folder.join("banzuke.html"))?,
        Some("16") => fs::read(folder.join("playoff.html"))?,
        Some(day) => fs::read(folder.join(format!("results_d{day:0>2}.html")))?,
    };
    write!(stream, "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")?;
    stream.write_all(&body)
}
