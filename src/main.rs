//! The program that Trunk builds for the page.

fn main() {
    #[cfg(target_arch = "wasm32")]
    tiltyard::start_page();
    #[cfg(not(target_arch = "wasm32"))]
    eprintln!("Tiltyard runs in a browser: start it with ./dev serve");
}
