//! Serving the game's files, and describing the API.

use crate::rig::{Rig, run};
use crate::support::Engine;
use std::io::Read;

#[test]
fn every_file_is_served_compressed_and_cached_as_its_name_allows() {
    let rig = Rig::new(Engine::Sqlite);
    for file in onecave_bundle::files() {
        let path = format!("/{}", file.path);
        let plain = rig.with("accept-encoding", "gzip, br;q=0").get(&path);
        assert_eq!(
            (
                plain.header("content-type"),
                plain.header("content-encoding")
            ),
            (file.content_type, "")
        );
        assert_eq!(
            plain.header("cache-control").contains("immutable"),
            file.immutable,
            "{path}"
        );
        assert_eq!(
            plain.body == file.bytes,
            file.path != "index.html",
            "{path}"
        );

        let packed = rig.with("accept-encoding", "gzip, br").get(&path);
        if file.brotli.is_some() || file.path == "index.html" {
            let mut unpacked = Vec::new();
            brotli::Decompressor::new(&packed.body[..], 4096)
                .read_to_end(&mut unpacked)
                .unwrap();
            assert!(
                unpacked == plain.body && packed.header("content-encoding") == "br",
                "{path}"
            );
        }
        assert_eq!(
            rig.with("if-none-match", plain.header("etag"))
                .get(&path)
                .status,
            304
        );
        assert_eq!(rig.with("if-none-match", "\"old\"").get(&path).status, 200);
    }
}

#[test]
fn the_page_knows_its_server_and_may_reach_nothing_else() {
    let rig = Rig::new(Engine::Sqlite);
    let page = rig.get("/");
    assert!(page.text().contains(r#"<meta name="onecave-server""#));
    let policy = page.header("content-security-policy");
    assert!(
        policy.starts_with("default-src 'none'")
            && !policy.contains("'unsafe-")
            && !policy.contains("http")
    );
    assert_eq!(rig.get("status").header("cache-control"), "no-store");
    for path in ["/metrics", "/../Cargo.toml", "/api/v1/nothing"] {
        rig.get(path).refused(404, "not-found");
    }
    rig.get("runs").refused(405, "method-not-allowed");
}

#[test]
fn requests_from_other_tools_are_understood() {
    let rig = Rig::new(Engine::Sqlite);
    let named = rig.send("POST", "players", "\u{FEFF}{\"name\": \"Ana\"}\r\n");
    assert_eq!(named.json()["name"], "Ana");
    let marked = format!("\u{FEFF}{}", run(1, 3).to_json());
    let form = rig.with("content-type", "application/x-www-form-urlencoded");
    let outcome = form
        .as_player(&rig.join(None))
        .send("POST", "runs", &marked);
    assert_eq!(outcome.json()["improved"], true);

    for path in ["/", "/healthz", "status"] {
        let head = rig.send("HEAD", path, "");
        assert_eq!((head.status, head.body.len()), (200, 0), "{path}");
    }
    let options = rig.send("OPTIONS", "runs", "");
    options.refused(405, "method-not-allowed");
    assert_eq!(options.header("allow"), "POST");
}

#[test]
fn the_manual_and_the_openapi_document_list_the_same_api() {
    let api = Rig::new(Engine::Sqlite).get("openapi.json").json();
    let manual = include_str!("../../docs/api.md");
    let paths = api["paths"].as_object().unwrap();
    assert!(paths.contains_key("/api/v1/runs"));
    for (path, operations) in paths {
        for method in operations.as_object().unwrap().keys() {
            assert!(
                manual.contains(&format!("`{} {}", method.to_uppercase(), &path[1..])),
                "{method} {path}"
            );
        }
    }
    for code in api["components"]["schemas"]["Code"]["enum"]
        .as_array()
        .unwrap()
    {
        assert!(
            manual.contains(&format!("`{}`", code.as_str().unwrap())),
            "{code}"
        );
    }
}
