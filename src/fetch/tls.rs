//! The TLS library in use, and what its errors mean.
//!
//! That is rustls, unless the cargo feature `native-tls` chooses the system's library, which has older ciphers.

use std::error::Error;
use std::io;

use reqwest::blocking::ClientBuilder;

pub const CERTIFICATE_ADVICE: &str = "check this machine's clock, its CA certificates and --base-url. \
     Behind a proxy that inspects HTTPS, add the proxy's certificate to the system's";

pub const HANDSHAKE_ADVICE: &str = if cfg!(feature = "native-tls") {
    "check --base-url. This build uses the system's TLS (the feature native-tls), \
     so see which versions and ciphers the system allows"
} else {
    "check --base-url. If it opens in a browser, the server may have only old ciphers: \
     build sumodata with the system's TLS, by `cargo install --path . --features native-tls`"
};

/// Why no secure connection was made.
#[derive(Debug, thiserror::Error)]
pub enum TlsFault {
    #[error("the server's TLS certificate is not trusted: {0}")]
    Certificate(String),
    #[error("the TLS handshake failed: {0}")]
    Handshake(String),
    /// What IIS does when it shares no cipher with us, and what any server may do when it is overloaded.
    #[error("the server hung up during the TLS handshake: {0}")]
    HungUp(String),
}

impl TlsFault {
    /// The fault that one cause of a failed HTTPS connection shows, if any.
    pub fn shown_by(cause: &(dyn Error + 'static)) -> Option<Self> {
        use io::ErrorKind::{ConnectionAborted, ConnectionReset, UnexpectedEof};
        match cause.downcast_ref::<io::Error>().map(io::Error::kind) {
            Some(ConnectionAborted | ConnectionReset | UnexpectedEof) => {
                Some(Self::HungUp(cause.to_string()))
            }
            _ => library_fault(cause),
        }
    }
}

#[cfg(not(feature = "native-tls"))]
pub fn choose_library(builder: ClientBuilder) -> ClientBuilder {
    // This fails only if a provider is installed already.
    #[allow(deprecated, reason = "public pages need no post-quantum secrecy, and ring builds in seconds")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    builder.tls_backend_rustls()
}

#[cfg(not(feature = "native-tls"))]
fn library_fault(cause: &(dyn Error + 'static)) -> Option<TlsFault> {
    Some(match cause.downcast_ref()? {
        rustls::Error::InvalidCertificate(_) => TlsFault::Certificate(cause.to_string()),
        _ => TlsFault::Handshake(cause.to_string()),
    })
}

#[cfg(feature = "native-tls")]
pub fn choose_library(builder: ClientBuilder) -> ClientBuilder {
    builder.tls_backend_native()
}

/// The systems' errors have no type in common, so only their words tell a certificate from the rest.
#[cfg(feature = "native-tls")]
fn library_fault(cause: &(dyn Error + 'static)) -> Option<TlsFault> {
    let text = cause.downcast_ref::<native_tls::Error>()?.to_string();
    Some(if text.contains("certificate") { TlsFault::Certificate(text) } else { TlsFault::Handshake(text) })
}
