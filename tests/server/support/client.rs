//! A client of the API.

use onecave_game::{Day, Run};
use serde_json::{Value, json};
use std::net::SocketAddr;
use std::time::Duration;
use ureq::http::{HeaderMap, Request};

#[derive(Clone)]
pub struct Client {
    pub address: SocketAddr,
    agent: ureq::Agent,
    headers: Vec<(&'static str, String)>,
}

#[derive(Clone)]
pub struct Player {
    pub id: String,
    pub token: String,
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }

    /// The JSON of a success.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert!(self.status < 300, "{} {}", self.status, self.text());
        serde_json::from_slice(&self.body).unwrap()
    }

    /// Asserts that this is a problem document with that status and code, and gives its detail.
    #[track_caller]
    pub fn refused(&self, status: u16, code: &str) -> String {
        assert_eq!(
            (self.status, self.header("content-type")),
            (status, "application/problem+json"),
            "{}",
            self.text()
        );
        let problem: Value = serde_json::from_slice(&self.body).unwrap();
        assert_eq!(
            (&problem["status"], &problem["code"]),
            (&json!(status), &json!(code)),
            "{problem}"
        );
        assert_eq!(
            self.headers.contains_key("retry-after"),
            matches!(status, 429 | 503)
        );
        problem["detail"].as_str().unwrap().into()
    }
}

impl Client {
    pub fn new(address: SocketAddr) -> Self {
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None);
        Self {
            address,
            agent: config
                .timeout_global(Some(Duration::from_secs(60)))
                .build()
                .into(),
            headers: Vec::new(),
        }
    }

    pub fn with(&self, name: &'static str, value: &str) -> Self {
        Self {
            headers: [&self.headers[..], &[(name, value.into())]].concat(),
            ..self.clone()
        }
    }

    pub fn as_player(&self, player: &Player) -> Self {
        self.with("authorization", &format!("Bearer {}", player.token))
    }

    /// A path that does not start with a slash is under `/api/v1/`.
    pub fn try_send(&self, method: &str, path: &str, body: &str) -> Result<Answer, ureq::Error> {
        let under = if path.starts_with('/') {
            ""
        } else {
            "/api/v1/"
        };
        let request = Request::builder()
            .method(method)
            .uri(format!("http://{}{under}{path}", self.address));
        let request = self.headers.iter().fold(request, |request, (name, value)| {
            request.header(*name, value)
        });
        let response = match method {
            "POST" | "PATCH" => self.agent.run(request.body(body)?),
            _ => self.agent.run(request.body(())?),
        };
        let (head, mut body) = response?.into_parts();
        Ok(Answer {
            status: head.status.as_u16(),
            headers: head.headers,
            body: body.read_to_vec()?,
        })
    }

    pub fn send(&self, method: &str, path: &str, body: &str) -> Answer {
        self.try_send(method, path, body).unwrap()
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path, "")
    }

    pub fn post(&self, path: &str, body: &Value) -> Answer {
        self.send("POST", path, &body.to_string())
    }

    pub fn today(&self) -> Day {
        self.get("status").json()["day"]
            .as_str()
            .unwrap()
            .parse()
            .unwrap()
    }

    /// A new player, with a generated name unless given one.
    pub fn join(&self, name: Option<&str>) -> Player {
        let player = self.post("players", &json!({ "name": name })).json();
        Player {
            id: player["id"].as_str().unwrap().into(),
            token: player["token"].as_str().unwrap().into(),
        }
    }

    pub fn submit(&self, player: &Player, run: &Run) -> Answer {
        self.as_player(player).send("POST", "runs", &run.to_json())
    }

    /// Every entry of a board, page by page.
    pub fn board(&self, day: Day) -> Vec<Value> {
        let (mut entries, mut after) = (Vec::new(), String::new());
        loop {
            let page = self.get(&format!("days/{day}/board?limit=7{after}")).json();
            entries.extend_from_slice(page["entries"].as_array().unwrap());
            let Some(next) = page["next"].as_str() else {
                return entries;
            };
            after = format!("&after={next}");
        }
    }

    /// The ids on a board, in order.
    pub fn ranking(&self, day: Day) -> Vec<String> {
        self.board(day)
            .iter()
            .map(|entry| entry["player"].as_str().unwrap().into())
            .collect()
    }
}
