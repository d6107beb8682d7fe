//! A page that needs no other file and no network.
//!
//! Its *data* is JSON, in gzip, in base 64, so nothing in it can be read as markup. Its *modules*
//! are the scripts in `web/`, which import one another through an import map of `data:` addresses.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::{Map, json};

use crate::arena::replay::gzipped_json;

/// The name and the text of each of these files.
macro_rules! modules {
    ($($path:literal),+ $(,)?) => { &[$(($path, include_str!($path))),+] };
}
pub(super) use modules;

type Modules = &'static [(&'static str, &'static str)];

const SHARED_MODULES: Modules = modules!["web/dom.js"];
const SHARED_STYLE: &str = include_str!("web/page.css");
/// It bars the network, not scripts: the tests drive Firefox through `eval`.
const POLICY: &str = "default-src data: 'unsafe-inline' 'unsafe-eval'";

pub(super) struct Page {
    pub body: &'static str,
    pub style: &'static str,
    /// The first one is run.
    pub modules: Modules,
}

impl Page {
    pub fn with_data(&self, data: &impl Serialize) -> Result<String> {
        let Self { body, style, modules } = self;
        let address =
            |text| format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(text));
        let imports: Map<_, _> = (modules.iter().chain(SHARED_MODULES))
            .map(|&(name, text)| (name.to_owned(), address(text).into()))
            .collect();
        let import_map = json!({ "imports": imports });
        let main = modules[0].0;
        let data = BASE64_STANDARD.encode(gzipped_json(data)?);
        Ok(format!(
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>AbstractWars</title>
<link rel="icon" href="data:,">
<style>{SHARED_STYLE}{style}</style>
<body>
<noscript>This page needs JavaScript.</noscript>
{body}
<script id="data" type="text/plain">{data}</script>
<script type="importmap">{import_map}</script>
<script type="module">import "{main}";</script>
</html>
"#
        ))
    }
}
