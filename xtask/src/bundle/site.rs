//! Minifies the site and lays it out so that a deploy is all old or all new.
//!
//! The page, the service worker, the manifest and the icons keep their names. Everything else
//! goes in one folder named by a hash of the whole site, which the page finds by `__ASSETS__`.

use super::sources::{self, Files};
use crate::tools;
use anyhow::{Context, Result};
use std::path::Path;
use xshell::{Shell, cmd};

/// The one comment that survives in HTML: the server puts its tags there.
const SERVER_MARKER: &str = "<!--server-->";

/// The site as it is served, from crates/web/site and the wasm's `bindings`.
pub fn assemble(sh: &Shell, bindings: &Path) -> Result<Files> {
    let root = crate::root();
    let mut inputs = sources::read(&root.join("crates/art/assets"), "")?;
    inputs.retain(|name, _| name.starts_with("icon") || name == "wordmark.svg");
    inputs.append(&mut sources::read(&root.join("crates/web/site"), "")?);
    // Side by side, the site's scripts and the bindings can import each other.
    inputs.append(&mut sources::read(bindings, "")?);
    let work = root.join("target/site");
    sh.remove_path(&work)?;
    // Without these, esbuild would heed any that it found in the folders above the checkout.
    sh.write_file(work.join("package.json"), r#"{"type": "module"}"#)?;
    sh.write_file(work.join("tsconfig.json"), "{}")?;
    for (name, bytes) in &inputs {
        sh.write_file(work.join(name), bytes)?;
    }

    let mut files = Files::new();
    for (name, bytes) in inputs {
        if let Some(small) =
            minify(sh, &work, &name, bytes).with_context(|| format!("in {name}"))?
        {
            files.insert(name, small);
        }
    }
    Ok(lay_out(files))
}

/// A file as it is shipped, or `None` for one that is only a part of another.
fn minify(sh: &Shell, work: &Path, name: &str, bytes: Vec<u8>) -> Result<Option<Vec<u8>>> {
    let esbuild = |format: &str| -> Result<Vec<u8>> {
        let esbuild = tools::npm_program(sh, "esbuild")?;
        let _in_the_site = sh.push_dir(work);
        let script = cmd!(
            sh,
            "{esbuild} {name} --bundle --minify --format={format} --charset=utf8 --log-level=warning
             --target=chrome100,firefox100,safari15 --external:*.svg --external:*.png"
        );
        Ok(script.read()?.into_bytes())
    };
    Ok(Some(match (name, name.rsplit('.').next()) {
        ("boot.js" | "style.css", _) => esbuild("esm")?,
        ("sw.js", _) => esbuild("iife")?,
        (_, Some("js" | "css" | "ts" | "md")) => return Ok(None),
        (_, Some("html")) => minify_html(str::from_utf8(&bytes)?).into_bytes(),
        (_, Some("json" | "webmanifest")) => {
            serde_json::to_vec(&serde_json::from_slice::<serde_json::Value>(&bytes)?)?
        }
        _ => bytes,
    }))
}

/// Drops comments and indentation. Line ends stay, since between words they are spaces.
fn minify_html(html: &str) -> String {
    let mut kept = String::new();
    for part in html.split_inclusive("-->") {
        let comment = part.find("<!--").filter(|&at| &part[at..] != SERVER_MARKER);
        kept += &part[..comment.unwrap_or(part.len())];
    }
    kept.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

fn lay_out(files: Files) -> Files {
    let assets = format!("assets-{}", &sources::hash(&files)[..10]);
    let place = |name: &str| {
        let keeps_its_name = matches!(name, "index.html" | "sw.js")
            || name.ends_with(".webmanifest")
            || name.starts_with("icon");
        if keeps_its_name {
            name.to_owned()
        } else {
            format!("{assets}/{name}")
        }
    };
    let list = files
        .keys()
        .map(|name| place(name))
        .collect::<Vec<_>>()
        .join(" ");
    let fill = |bytes: Vec<u8>| match String::from_utf8(bytes) {
        Ok(text) => text
            .replace("__ASSETS__", &assets)
            .replace("__FILES__", &list)
            .into_bytes(),
        Err(binary) => binary.into_bytes(),
    };
    files
        .into_iter()
        .map(|(name, bytes)| (place(&name), fill(bytes)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn html_loses_comments_and_keeps_the_server_marker() {
        let html =
            "<head>\n  <!-- why\n  not -->\n  <!--server-->\n</head>\n  <b>a</b>\n  b<!-- c -->\n";
        assert_eq!(
            minify_html(html),
            "<head>\n<!--server-->\n</head>\n<b>a</b>\nb"
        );
    }

    #[test]
    fn any_change_moves_the_assets_and_changes_the_worker() {
        let site = |style: &str| {
            let files = [
                ("index.html", "__ASSETS__/style.css"),
                ("sw.js", "__FILES__"),
                ("style.css", style),
            ];
            lay_out(
                files
                    .map(|(name, text)| (name.to_owned(), text.into()))
                    .into(),
            )
        };
        let (old, new) = (site("a"), site("b"));
        let linked = str::from_utf8(&new["index.html"]).unwrap();
        assert_eq!(new[linked], b"b");
        assert!(!old.contains_key(linked));
        assert_eq!(
            new["sw.js"],
            format!("index.html {linked} sw.js").as_bytes()
        );
    }
}
