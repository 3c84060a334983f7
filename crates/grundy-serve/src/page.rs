//! The files of the page, which are built into the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! files {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../page", $name)))),*] };
}

const FILES: &[(&str, &str)] = &files![
    "/index.html",
    "/icon.svg",
    "/style.css",
    "/boards.css",
    "/main.js",
    "/address.js",
    "/dom.js",
    "/server.js",
    "/rules.js",
    "/editor.js",
    "/grid.js",
    "/table/view.js",
    "/table/axes.js",
    "/table/sheet.js",
    "/table/heatmap.js",
    "/table/paint.js",
    "/table/palette.js",
    "/table/law.js",
    "/play/view.js",
    "/play/sum.js",
    "/play/rectoggle.js",
    "/play/nails.js",
    "/play/zillionim.js",
    "/lights.js",
    "/blocking.js",
];

pub(crate) fn routes() -> Router {
    FILES.iter().fold(Router::new(), |routes, &(name, text)| {
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        routes.route(
            name.strip_suffix("index.html").unwrap_or(name),
            get(move || async move { ([(CONTENT_TYPE, kind)], text) }),
        )
    })
}
