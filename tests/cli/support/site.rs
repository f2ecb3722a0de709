//! A stand-in for the site on loopback. Change its fields between runs to move time on or break things.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::sync::{Arc, Mutex, mpsc};

use super::listener::Listener;
use super::markup::{frame, menu, profile_page};
use super::tournament::Tournament;

#[derive(Default)]
pub struct Site {
    /// Oldest first.
    pub tournaments: Vec<Tournament>,
    pub robots: Option<String>,
    /// A part of a path, what goes wrong with it, and how many more times.
    pub faults: Vec<(String, Fault, usize)>,
    /// A part of a path, and a replacement to make once in its page.
    pub edits: Vec<(String, String, String)>,
    pub requests: Vec<Request>,
}

pub struct Request {
    pub path: String,
    /// In lower case.
    pub headers: String,
}

#[derive(Clone)]
pub enum Fault {
    Status(u16),
    /// A status with one more header line.
    Header(u16, &'static str),
    Reset,
    /// Ends early, with no length to show it.
    Cut,
    /// Answers with the page at another path.
    Instead(String),
    Body(String),
    /// Small when compressed, and over the limit when not.
    Bomb,
    /// Reports the request, and never answers it.
    Hang(mpsc::Sender<TcpStream>),
}

impl Site {
    pub fn fail(&mut self, path: &str, fault: Fault, times: usize) {
        self.faults.push((path.into(), fault, times));
    }

    pub fn edit(&mut self, path: &str, old: &str, new: &str) {
        self.edits.push((path.into(), old.into(), new.into()));
    }

    pub fn page(&self, path: &str) -> Option<String> {
        let (script, query) = path.split_once('?').unwrap_or((path, ""));
        let value = |key| query.split('&').find_map(|pair| pair.strip_prefix(key)?.parse::<u32>().ok());
        let all: Vec<u32> = self.tournaments.iter().map(|tournament| tournament.basho).collect();
        let asked = self
            .tournaments
            .iter()
            .rfind(|tournament| value("b=").is_none_or(|basho| basho == tournament.basho));
        let page = match script {
            "/robots.txt" => return self.robots.clone(),
            "/Banzuke.aspx" => asked.map(|tournament| tournament.banzuke_page(&all)),
            "/Results.aspx" => asked.and_then(|t| {
                Some(t.results_page(t.listed_days().find(|&day| Some(day) == value("d="))?, &all))
            }),
            "/Rikishi.aspx" => {
                let mut wrestlers =
                    self.tournaments.iter().rev().flat_map(|tournament| &tournament.wrestlers);
                wrestlers.find(|wrestler| Some(wrestler.rid) == value("r=")).map(profile_page)
            }
            _ => return None,
        };
        let page = page.unwrap_or_else(|| frame(&menu(&all, 0), ""));
        let edits = self.edits.iter().filter(|(part, ..)| matches(path, part));
        Some(edits.fold(page, |page, (_, old, new)| page.replacen(old, new, 1)))
    }

    fn answer(&mut self, stream: TcpStream) -> std::io::Result<()> {
        let mut lines =
            BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let Some(path) = lines.next().and_then(|line| Some(line.split(' ').nth(1)?.to_owned())) else {
            return Ok(());
        };
        let headers = lines.collect::<Vec<_>>().join("\n").to_lowercase();
        self.requests.push(Request { path: path.clone(), headers });

        let fault = self.faults.iter_mut().find(|(part, _, times)| *times > 0 && matches(&path, part));
        let fault = fault.map(|(_, fault, times)| {
            *times -= 1;
            fault.clone()
        });
        let page = self.page(&path).map(String::into_bytes);
        let (status, header, body) = match fault {
            None => (if page.is_some() { 200 } else { 404 }, "", page.unwrap_or_default()),
            Some(Fault::Status(status)) => (status, "", Vec::new()),
            Some(Fault::Header(status, header)) => (status, header, Vec::new()),
            Some(Fault::Reset) => return Ok(()),
            Some(Fault::Cut) => (200, "", page.map(|page| page[..page.len() * 4 / 5].to_vec()).unwrap()),
            Some(Fault::Instead(other)) => (200, "", self.page(&other).unwrap().into()),
            Some(Fault::Body(body)) => (200, "", body.into()),
            Some(Fault::Bomb) => (200, "", vec![b' '; (16 << 20) + 1]),
            Some(Fault::Hang(report)) => return report.send(stream).map_err(std::io::Error::other),
        };
        let header = if header.is_empty() { String::new() } else { format!("{header}\r\n") };
        write!(
            &stream,
            "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Encoding: gzip\r\n{header}\r\n"
        )?;
        let mut gzip = flate2::write::GzEncoder::new(&stream, flate2::Compression::fast());
        gzip.write_all(&body)?;
        gzip.finish().map(drop)
    }
}

/// A part that ends in `$` must end the path.
fn matches(path: &str, part: &str) -> bool {
    format!("{path}$").contains(part)
}

pub fn serve(site: Arc<Mutex<Site>>) -> Listener {
    // A client may hang up, or be killed, in mid-answer.
    Listener::start(move |stream| _ = site.lock().unwrap().answer(stream))
}
