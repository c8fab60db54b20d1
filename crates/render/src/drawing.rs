//! What a canvas asks of the thing that it shows.

use crate::camera::Camera;
use crate::picture::Picture;

/// A picture in two layers: a ground that seldom changes, and all that is drawn over it.
pub trait Drawing {
    fn camera(&self) -> Camera;

    /// A number that changes whenever the ground may have, for any cause but the camera: another
    /// scene, an edit, a parameter or the language. With `None`, the ground is painted in every frame.
    fn ground_key(&self) -> Option<u64>;

    /// Draws over night blue. Cull by the picture's camera, which may see one tile or past the view.
    fn draw_ground(&self, picture: &mut Picture);

    fn draw(&self, picture: &mut Picture);
}
