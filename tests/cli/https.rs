//! HTTPS, against a server on loopback. Only Linux lets a test choose the trusted certificates.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::{Arc, Mutex};

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::support::*;

const CERTIFICATES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/tls");

/// A server of the test's own, and the paths that it was asked for.
struct Server {
    address: String,
    asked: Arc<Mutex<Vec<String>>>,
    _listener: Listener,
}

impl Server {
    /// `handle` is given each connection, and a function with which to note a path.
    fn start(scheme: &str, handle: impl Fn(TcpStream, &dyn Fn(&str)) + Send + 'static) -> Self {
        let asked = Arc::<Mutex<Vec<String>>>::default();
        let noted = asked.clone();
        let listener =
            Listener::start(move |stream| handle(stream, &|path| noted.lock().unwrap().push(path.into())));
        Self { address: format!("{scheme}://{}", listener.address), asked, _listener: listener }
    }

    /// Serves the world's site over TLS, with `rewrite` applied to each whole answer.
    fn in_front_of(world: &World, ending: Ending, rewrite: fn(Vec<u8>) -> Vec<u8>) -> Self {
        let certificate = CertificateDer::from_pem_file(format!("{CERTIFICATES}/server.crt")).unwrap();
        let key = PrivateKeyDer::from_pem_file(format!("{CERTIFICATES}/server.key")).unwrap();
        #[allow(deprecated, reason = "ring is the only provider in this build")]
        let config = ServerConfig::builder().with_no_client_auth().with_single_cert(vec![certificate], key);
        let (config, site) = (Arc::new(config.unwrap()), world.address.replace("http://", ""));
        Self::start("https", move |stream, note| {
            let mut tls = StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), stream);
            let Some(path) = read_path(&mut tls) else { return };
            note(&path);
            let (mut site, mut answer) = (TcpStream::connect(&site).unwrap(), Vec::new());
            write!(site, "GET {path} HTTP/1.1\r\n\r\n").unwrap();
            site.read_to_end(&mut answer).unwrap();
            let _ = tls.write_all(&rewrite(answer));
            if ending == Ending::CloseNotify {
                tls.conn.send_close_notify();
            }
            let _ = tls.flush();
        })
    }

    fn secure(world: &World) -> Self {
        Self::in_front_of(world, Ending::CloseNotify, |answer| answer)
    }

    /// Redirects to the same path on `target`, and has no robots.txt unless that is `redirected` too.
    fn redirecting(status: u16, target: &Self, redirected: fn(&str) -> bool) -> Self {
        let target = target.address.clone();
        Self::start("http", move |mut stream, note| {
            let Some(path) = read_path(&mut stream) else { return };
            note(&path);
            let status = if redirected(&path) { status } else { 404 };
            let _ = write!(
                stream,
                "HTTP/1.1 {status} X\r\nLocation: {target}{path}\r\nConnection: close\r\n\r\n"
            );
        })
    }

    fn asked(&self) -> Vec<String> {
        self.asked.lock().unwrap().clone()
    }
}

#[derive(PartialEq)]
enum Ending {
    CloseNotify,
    Abrupt,
}

fn read_path(stream: impl Read) -> Option<String> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    Some(head.first()?.split(' ').nth(1)?.into())
}

#[track_caller]
fn scrape(world: &World, code: i32, address: &str, trusted: &str) -> Ran {
    let mut command = world.command(&format!("--basho 202601 --json --delay 1 --base-url {address}"));
    command.env("SSL_CERT_FILE", format!("{CERTIFICATES}/{trusted}.crt")).env_remove("SSL_CERT_DIR");
    world.finish(code, &mut command)
}

/// The same answer without compression.
fn unzipped(answer: Vec<u8>) -> Vec<u8> {
    let (head, body) = answer.split_at(answer.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4);
    let mut plain = String::from_utf8_lossy(head).replace("Content-Encoding: gzip\r\n", "").into_bytes();
    flate2::read::GzDecoder::new(body).read_to_end(&mut plain).unwrap();
    plain
}

#[test]
fn a_basho_is_fetched_over_https() {
    let world = World::with(&[202601]);
    scrape(&world, 0, &Server::secure(&world).address, "server");
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn a_whole_page_needs_no_close_notify() {
    for rewrite in [|answer| answer, unzipped] {
        let world = World::with(&[202601]);
        world.site().robots = Some("User-agent: *\nDisallow:".into());
        let server = Server::in_front_of(&world, Ending::Abrupt, rewrite);
        assert_eq!(scrape(&world, 0, &server.address, "server").json()["retries"], 0);
        world.assert_equals_fresh_scrape("202601");
    }
}

#[test]
fn a_cut_page_without_close_notify_fails_the_trust_check() {
    let world = World::with(&[202601]);
    world.site().fail("d=3$", Fault::Cut, 3);
    let server = Server::in_front_of(&world, Ending::Abrupt, unzipped);
    let failed = scrape(&world, 1, &server.address, "server");
    assert_eq!(failed.logs("cut short").json()["error_kind"], "site_unavailable");
}

#[test]
fn a_robots_txt_that_is_shorter_than_its_stated_length_is_not_read() {
    let world = World::with(&[202601]);
    let cut = |_| b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nUser-agent: *\n".to_vec();
    let server = Server::in_front_of(&world, Ending::Abrupt, cut);
    scrape(&world, 1, &server.address, "server").logs("robots.txt cannot be read");
    assert_eq!(server.asked(), ["/robots.txt"; 3]);
}

#[test]
fn a_certificate_from_a_stranger_or_for_another_name_is_refused_at_once() {
    let world = World::with(&[202601]);
    let server = Server::secure(&world);
    for (host, trusted) in [("127.0.0.1", "stranger"), ("localhost", "server")] {
        let failed = scrape(&world, 1, &server.address.replace("127.0.0.1", host), trusted);
        let json = failed.logs("certificate is not trusted").logs("CA certificates").json();
        assert_eq!((json["error_kind"].as_str(), json["requests"].as_u64()), (Some("site_refused"), Some(1)));
        assert!(!failed.stderr.contains("later"));
    }
    assert_eq!(server.asked(), [""; 0]);
}

#[test]
fn a_failed_handshake_names_the_feature_for_old_ciphers() {
    // With no cipher in common, OpenSSL sends this alert, and IIS hangs up, as a busy server may too.
    const HANDSHAKE_FAILURE: &[u8] = &[21, 3, 3, 0, 2, 2, 40];
    for reply in [HANDSHAKE_FAILURE, b""] {
        let server = Server::start("https", move |mut stream, _| {
            let _ = stream.read(&mut [0; 4096]).and_then(|_| stream.write_all(reply));
        });
        let failed = scrape(&World::with(&[]), 1, &server.address, "server");
        assert_eq!(failed.logs("TLS handshake").logs("native-tls").json()["error_kind"], "site_refused");
    }
}

#[test]
fn a_permanent_move_to_https_is_learnt_from_one_page() {
    let world = World::with(&[202601]);
    let secure = Server::secure(&world);
    let plain = Server::redirecting(301, &secure, |_| true);
    let json =
        scrape(&world, 0, &plain.address, "server").logs(&format!("--base-url {}", secure.address)).json();
    assert_eq!(plain.asked(), ["/robots.txt", "/Banzuke.aspx?b=202601"]);
    assert_eq!(secure.asked().iter().filter(|path| *path == "/robots.txt").count(), 1);
    assert_eq!(json["requests"], 2 + secure.asked().len());
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn a_temporary_move_to_https_is_asked_about_every_time() {
    let world = World::with(&[202601]);
    let secure = Server::secure(&world);
    let plain = Server::redirecting(302, &secure, |_| true);
    scrape(&world, 0, &plain.address, "server");
    assert_eq!(plain.asked(), secure.asked());
}

#[test]
fn the_https_side_has_a_robots_txt_of_its_own() {
    let world = World::with(&[202601]);
    world.site().robots = Some("User-agent: *\nDisallow: /".into());
    let secure = Server::secure(&world);
    let plain = Server::redirecting(301, &secure, |path| path != "/robots.txt");
    scrape(&world, 1, &plain.address, "server").logs("robots.txt forbids");
    assert_eq!(secure.asked(), ["/robots.txt"]);
}
