//! Line icons, as SVG path data on a 24×24 grid.

pub const PLAY: &str = "M8 5v14l11-7z";
pub const PAUSE: &str = "M8.5 5v14M15.5 5v14";
pub const STEP: &str = "M6 6v12l9-6zM18.5 6v12";
pub const SLOW: &str =
    "M4 16a7 7 0 0 1 14 0zM18 14c0-3 4-3.5 4-1s-2 2.5-4 2.5M7 16v3M15 16v3M11 9v7";
pub const RESET: &str = "M5.5 8.5A7.5 7.5 0 1 1 4.5 13M5 4v5h5";
pub const SOUND: &str = "M4 9.5v5h3l5 4v-13l-5 4zM15.5 9a4 4 0 0 1 0 6M18 6.5a7.5 7.5 0 0 1 0 11";
pub const MUTED: &str = "M4 9.5v5h3l5 4v-13l-5 4zM16 9.5l5 5M21 9.5l-5 5";
pub const EDIT: &str = "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5";
pub const SLIDERS: &str = "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0";
pub const CLOSE: &str = "M6 6l12 12M18 6L6 18";
pub const BIN: &str = "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13";

pub fn of_scene(name: &str) -> &'static str {
    match name {
        "bead" => {
            "M12 8a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M3 9c3 1 4.5 5 5 11 .7-2.5 1.7-4.5 3.2-6.2M3 20.5h18"
        }
        "path" => "M3 19c7 0 3-11 12-11M14 3.5L21.5 8 14 12.5 15.5 8z",
        "car" => {
            "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M9.5 12.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M3.2 10.5L9.5 12M20.8 10.5L14.5 12M12 15v6"
        }
        _ => {
            "M7 3.5h10A3.5 3.5 0 0 1 20.5 7v10a3.5 3.5 0 0 1-3.5 3.5H7A3.5 3.5 0 0 1 3.5 17V7A3.5 3.5 0 0 1 7 3.5zM9.5 17V7.5h3.3a2.8 2.8 0 0 1 0 5.6H9.5"
        }
    }
}
