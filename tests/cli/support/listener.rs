//! A port on loopback that is served until it is dropped. macOS lets a process have only 256 files open.

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;

pub struct Listener {
    pub address: SocketAddr,
    /// The serving thread ends when it finds this gone.
    alive: Option<Arc<()>>,
}

impl Listener {
    pub fn start(handle: impl Fn(TcpStream) + Send + 'static) -> Self {
        let (socket, alive) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(()));
        let (address, watch) = (socket.local_addr().unwrap(), Arc::downgrade(&alive));
        std::thread::spawn(move || {
            socket.incoming().take_while(|_| watch.strong_count() > 0).flatten().for_each(handle)
        });
        Self { address, alive: Some(alive) }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.alive = None;
        // Wakes the thread.
        let _ = TcpStream::connect(self.address);
    }
}
