//! A QR code, for carrying a link to a phone.

use crate::ui::markup::{Node, el};
use qrcodegen::{QrCode, QrCodeEcc};

/// The blank modules that a reader needs round the code.
const QUIET_ZONE: i32 = 4;

/// `None` for more than 2,953 bytes. A long text takes milliseconds, so keep the result.
pub(crate) fn svg(text: &str) -> Option<Node> {
    let code = QrCode::encode_binary(text.as_bytes(), QrCodeEcc::Low).ok()?;
    let mut modules = String::new();
    for y in 0..code.size() {
        let mut run = 0;
        // The module past the edge is light, and ends the last run.
        for x in 0..=code.size() {
            if code.get_module(x, y) {
                run += 1;
            } else if run > 0 {
                modules += &format!("M{} {}h-{run}v1h{run}z", x + QUIET_ZONE, y + QUIET_ZONE);
                run = 0;
            }
        }
    }
    let side = code.size() + 2 * QUIET_ZONE;
    let picture = el("svg")
        .class("qr")
        .attr("viewBox", format!("0 0 {side} {side}"))
        .attr("shape-rendering", "crispEdges")
        .attr("role", "img")
        .attr("aria-label", tr!("qr.label"));
    Some(
        picture.children([
            el("rect")
                .attr("width", side)
                .attr("height", side)
                .attr("fill", "#fff"),
            el("path").attr("d", modules).attr("fill", "#000"),
        ]),
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_largest_code_holds_2953_bytes() {
        let largest = super::svg(&"a".repeat(2953)).unwrap();
        assert_eq!(largest.attribute("viewBox"), Some("0 0 185 185"));
        assert!(super::svg(&"a".repeat(2954)).is_none());
    }
}
