//! A bare HTTP client, which can send the headers that a browser would not.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::thread;

use levelwright::Project;
use levelwright_studio::Studio;
use serde_json::Value;
use tempfile::TempDir;

#[derive(Clone)]
pub struct Client {
    address: String,
    pub host: String,
    pub origin: Option<String>,
    pub token: String,
    _recovery_folder: Arc<TempDir>,
}

pub struct Answer {
    pub status: u16,
    /// The headers and the body.
    pub text: String,
}

impl Client {
    pub fn start(project: Project) -> Self {
        let recovery_folder = tempfile::tempdir().unwrap();
        let studio = Studio::bind(project, 0, recovery_folder.path().into()).unwrap();
        let url = studio.url();
        thread::spawn(|| studio.run());
        let (address, token) = url["http://".len()..].split_once("/#token=").unwrap();
        Self {
            address: address.to_owned(),
            host: address.to_owned(),
            origin: None,
            _recovery_folder: Arc::new(recovery_folder),
            token: token.to_owned(),
        }
    }

    pub fn get(&self, target: &str) -> Answer {
        self.send("GET", target, "")
    }

    pub fn post(&self, target: &str, body: &Value) -> Answer {
        self.send("POST", target, &body.to_string())
    }

    fn send(&self, method: &str, target: &str, body: &str) -> Answer {
        let (host, token, length) = (&self.host, &self.token, body.len());
        let origin = self.origin.as_ref();
        let origin = origin.map_or(String::new(), |origin| format!("Origin: {origin}\r\n"));
        let request = format!(
            "{method} {target} HTTP/1.1\r\nHost: {host}\r\n{origin}\
             Authorization: Bearer {token}\r\nContent-Type: application/json\r\n\
             Content-Length: {length}\r\nConnection: close\r\n\r\n{body}"
        );
        let mut socket = TcpStream::connect(&self.address).unwrap();
        let mut bytes = Vec::new();
        // The server may answer and hang up before it has read all of a request that it refuses.
        socket.write_all(request.as_bytes()).ok();
        socket.read_to_end(&mut bytes).ok();
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let status = text.split(' ').nth(1).unwrap().parse().unwrap();
        Answer { status, text }
    }
}
