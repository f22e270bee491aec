//! A path that names no file. Most often it is a room's link that has lost its `#`.

use axum::{
    http::StatusCode,
    response::{Html, IntoResponse, Redirect, Response},
};

use crate::codes;

/// The ways home are relative, as a proxy may serve the game under any path.
pub fn answer(path: &str) -> Response {
    let home = format!("./{}", "../".repeat(path.matches('/').count().saturating_sub(1)));
    let last = path.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    let is_a_file = last.trim_end_matches('.').contains('.');
    match codes::read_code(&last.replace("%23", "").replace("%20", "")).filter(|_| !is_a_file) {
        Some(code) => Redirect::temporary(&format!("{home}#{code}")).into_response(),
        None => {
            (StatusCode::NOT_FOUND, Html(include_str!("not_found.html").replace("{home}", &home)))
                .into_response()
        }
    }
}
