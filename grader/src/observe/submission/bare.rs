//! C without its comments and spacing.

pub fn bare(source: &[u8]) -> Vec<u8> {
    let (mut rest, mut code) = (source.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(source), Vec::new());
    let until = |rest: &[u8], end: &[u8]| {
        rest.windows(end.len())
            .position(|window| window == end)
            .map_or(rest.len(), |at| at + end.len())
    };
    loop {
        let skipped = match rest {
            [] => return code,
            [b'/', b'*', comment @ ..] => 2 + until(comment, b"*/"),
            [b'/', b'/', ..] => until(rest, b"\n"),
            [b'\\', b'\r' | b'\n', ..] => 1,
            [byte, ..] if byte.is_ascii_whitespace() => 1,
            [b'"' | b'\'', ..] => {
                let length = length_of_the_literal(rest);
                code.extend(&rest[..length]);
                length
            }
            [byte, ..] => {
                code.push(*byte);
                1
            }
        };
        rest = &rest[skipped..];
    }
}

/// `text` starts with its quote. One that is left open ends with its line.
fn length_of_the_literal(text: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = text.get(at).filter(|byte| !b"\r\n".contains(byte)) {
        at += if byte == b'\\' { 2 } else { 1 };
        if byte == text[0] {
            break;
        }
    }
    at.min(text.len())
}
