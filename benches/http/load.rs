//! A load generator that costs little enough to share two cores with the server.

use futures_util::{StreamExt, stream::FuturesUnordered};
use std::cell::RefCell;
use std::net::SocketAddr;
use std::time::{Duration, Instant};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

/// A request as it goes on the wire. `token` and `body` may be empty.
pub fn request(method: &str, path: &str, token: &str, body: &str) -> String {
    let authorization = if token.is_empty() {
        String::new()
    } else {
        format!("Authorization: Bearer {token}\r\n")
    };
    format!(
        "{method} {path} HTTP/1.1\r\nHost: localhost\r\n{authorization}Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

#[derive(Clone, Copy)]
pub struct Load {
    pub address: SocketAddr,
    pub connections: usize,
    pub duration: Duration,
    /// The time between requests. With zero, each connection asks again as soon as it is answered.
    pub interval: Duration,
}

pub struct Measured {
    sorted: Vec<Duration>,
    elapsed: Duration,
    /// Requests that got 503, which are in neither the rate nor the latencies.
    pub shed: usize,
}

impl Measured {
    pub fn per_second(&self) -> f64 {
        self.sorted.len() as f64 / self.elapsed.as_secs_f64()
    }

    pub fn ms_at(&self, share: f64) -> f64 {
        self.sorted[((self.sorted.len() - 1) as f64 * share) as usize].as_secs_f64() * 1000.0
    }
}

impl Load {
    /// Sends `requests` until they or the time run out. Each answer must be 503, or a success that holds `expected`.
    pub fn run(self, requests: impl Iterator<Item = String>, expected: &str) -> Measured {
        let requests = RefCell::new((0..).zip(requests));
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        let started = Instant::now();
        let connection = async || {
            let mut stream = TcpStream::connect(self.address).await.unwrap();
            stream.set_nodelay(true).unwrap();
            let (mut buffer, mut times, mut shed) = (Vec::with_capacity(1 << 16), Vec::new(), 0);
            while started.elapsed() < self.duration {
                let Some((number, request)) = requests.borrow_mut().next() else {
                    break;
                };
                if !self.interval.is_zero() {
                    tokio::time::sleep_until((started + self.interval * number).into()).await;
                }
                let sent = Instant::now();
                stream.write_all(request.as_bytes()).await.unwrap();
                match read_answer(&mut stream, &mut buffer).await {
                    (503, _) => shed += 1,
                    (status, body) => {
                        let is_right = status < 300
                            && (expected.is_empty()
                                || String::from_utf8_lossy(body).contains(expected));
                        assert!(
                            is_right,
                            "{request:.60}: {status} {}",
                            String::from_utf8_lossy(body)
                        );
                        times.push(sent.elapsed());
                    }
                }
            }
            (times, shed)
        };
        let all: FuturesUnordered<_> = (0..self.connections).map(|_| connection()).collect();
        let (times, shed): (Vec<_>, Vec<usize>) = runtime.block_on(all.unzip());
        let (elapsed, mut sorted) = (started.elapsed(), times.concat());
        sorted.sort_unstable();
        Measured {
            sorted,
            elapsed,
            shed: shed.iter().sum(),
        }
    }
}

async fn read_answer<'a>(stream: &mut TcpStream, buffer: &'a mut Vec<u8>) -> (u16, &'a [u8]) {
    buffer.clear();
    loop {
        assert!(
            stream.read_buf(buffer).await.unwrap() > 0,
            "the server hung up"
        );
        let mut headers = [httparse::EMPTY_HEADER; 16];
        let mut answer = httparse::Response::new(&mut headers);
        if let httparse::Status::Complete(head) = answer.parse(buffer).unwrap() {
            let length = answer
                .headers
                .iter()
                .find(|header| header.name == "content-length");
            let length: usize = length.map_or(0, |header| {
                str::from_utf8(header.value).unwrap().parse().unwrap()
            });
            if buffer.len() >= head + length {
                return (answer.code.unwrap(), &buffer[head..]);
            }
        }
    }
}

/// Starts a server that answers every request with two bytes, to show what the machine can do at all.
pub fn trivial_server() -> (tokio::runtime::Runtime, SocketAddr) {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime
        .block_on(tokio::net::TcpListener::bind("127.0.0.1:0"))
        .unwrap();
    let address = listener.local_addr().unwrap();
    runtime.spawn(async move {
        let answer = |_| async {
            Ok::<_, std::convert::Infallible>(hyper::Response::new(String::from("ok")))
        };
        while let Ok((stream, _)) = listener.accept().await {
            let (http, stream) = (
                hyper::server::conn::http1::Builder::new(),
                hyper_util::rt::TokioIo::new(stream),
            );
            tokio::spawn(http.serve_connection(stream, hyper::service::service_fn(answer)));
        }
    });
    (runtime, address)
}
