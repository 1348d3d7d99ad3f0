//! Runs wasm-opt, and gives the wasm's imports and exports short names.
//!
//! Each of wasm-bindgen's names ends in a hash and stands in both the wasm and its JavaScript.
//! Hashes do not compress, so they cost more than wasm-opt's own passes save.

use crate::tools;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::Path;
use xshell::{Shell, cmd};

/// Shrinks `onecave_bg.wasm` and `onecave.js` in the folder `bindings`.
pub fn run(sh: &Shell, bindings: &Path) -> Result<()> {
    let wasm_opt = tools::npm_program(sh, "wasm-opt")?;
    let (wasm, glue) = (
        bindings.join("onecave_bg.wasm"),
        bindings.join("onecave.js"),
    );
    let report = cmd!(
        sh,
        "{wasm_opt} {wasm} -o {wasm} --flatten --rereloop -Oz -Oz --zero-filled-memory
         --strip-target-features --minify-imports-and-exports-and-modules"
    )
    .read()?;
    let renamed = rename(sh.read_file(&glue)?, &serde_json::from_str(&report)?)?;
    Ok(sh.write_file(glue, renamed)?)
}

/// Applies wasm-opt's `report` of new names to wasm-bindgen's JavaScript.
fn rename(mut glue: String, report: &Value) -> Result<String> {
    let rows = |list: &str| {
        serde_json::from_value::<Vec<Vec<String>>>(report[list].clone())
            .context("wasm-opt reports its names in another form")
    };
    glue = glue.replace("\"./onecave_bg.js\":", "a:");
    for row in rows("imports")? {
        let (old, new) = (format!(" {}: ", row[1]), format!(" {}: ", row[2]));
        ensure!(
            glue.contains(&old),
            "the bindings do not provide the import{old}"
        );
        glue = glue.replace(&old, &new);
    }

    let exports = rows("exports")?;
    let export = |rest: &str| {
        let end = rest
            .find(|c: char| !c.is_alphanumeric() && c != '_')
            .unwrap_or(rest.len());
        let row = exports.iter().find(|row| row[0] == rest[..end]);
        row.map_or(rest.to_owned(), |row| format!("{}{}", row[1], &rest[end..]))
    };
    Ok(glue
        .split("wasm.")
        .map(export)
        .collect::<Vec<_>>()
        .join("wasm."))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn whole_names_are_replaced_and_a_missing_import_is_an_error() {
        let report = json!({
            "imports": [["./onecave_bg.js", "__wbg_now_1", "b"]],
            "exports": [["start", "c"], ["start_all", "d"]],
        });
        let glue = r#"{ __wbg_now_1: f, "./onecave_bg.js": m }; wasm.start_all(wasm.start, start)"#;
        assert_eq!(
            rename(glue.into(), &report).unwrap(),
            "{ b: f, a: m }; wasm.d(wasm.c, start)"
        );
        assert!(rename(String::new(), &report).is_err());
    }
}
