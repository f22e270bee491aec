//! The board's lines, at any size.

/// A grid whose boxes are `width` columns by `height` rows. `content` gives the middle of each.
pub fn grid(width: usize, height: usize, content: impl Fn(usize) -> String) -> Vec<String> {
    let rule = |[left, middle, right]: [&str; 3]| {
        format!("{left}{}{right}", vec!["─".repeat(width); 3].join(middle))
    };
    let mut lines = vec![rule(["┌", "┬", "┐"])];
    for row in 0..3 {
        for line in 0..height {
            let cell = |column: usize| {
                format!(
                    "{:^width$}",
                    if line == height / 2 { content(3 * row + column) } else { String::new() }
                )
            };
            lines.push(format!("│{}│", [0, 1, 2].map(cell).join("│")));
        }
        lines.push(rule(if row < 2 { ["├", "┼", "┤"] } else { ["└", "┴", "┘"] }));
    }
    lines
}
