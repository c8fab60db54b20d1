//! Walks model space, and puts each block's curves where it is inserted.

use crate::entities::{Figure, axes, figure, vector};
use acadrust::entities::Insert;
use acadrust::{CadDocument, EntityType};
use glam::{DAffine3, DMat3, DVec3};
use std::collections::BTreeMap;
use tiltyard_cad::{Curve, Drawing, Layer, ReadError, Skipped};

/// Entities, copies of blocks and pieces of curves together. A small file can nest blocks to make billions.
const MOST_PIECES: usize = 2_000_000;
const DEEPEST: usize = 64;
/// In drawing units. Anything farther out is a fault, whatever the unit.
const FARTHEST: f64 = 1e15;

struct Walk<'a> {
    document: &'a CadDocument,
    drawing: Drawing,
    /// Places in the drawing's layers, by each spelling met and by the name in capitals.
    layers: BTreeMap<String, usize>,
    skipped: BTreeMap<Skipped, usize>,
    /// The blocks that the walk is inside.
    open: Vec<&'a str>,
    pieces: usize,
}

/// `damaged` counts the records that the parser has dropped.
pub fn expand(document: &CadDocument, damaged: usize) -> Result<Drawing, ReadError> {
    let on_paper = (document.block_records.iter())
        .filter(|block| block.name.to_uppercase().starts_with("*PAPER_SPACE"))
        .flat_map(|block| document.entities_in_block(&block.name))
        .filter(|entity| !is_scaffolding(entity))
        .count();
    let mut walk = Walk {
        document,
        drawing: Drawing::default(),
        layers: BTreeMap::new(),
        skipped: [(Skipped::Damaged, damaged), (Skipped::PaperSpace, on_paper)].into(),
        open: Vec::new(),
        pieces: 0,
    };
    walk.block("*Model_Space", DAffine3::IDENTITY, "0")?;
    Ok(Drawing {
        skipped: walk.skipped.into_iter().filter(|it| it.1 > 0).collect(),
        ..walk.drawing
    })
}

/// Whether nobody would miss it.
fn is_scaffolding(entity: &EntityType) -> bool {
    use EntityType::{Block, BlockEnd, Seqend, Viewport};
    entity.common().invisible || matches!(entity, Block(_) | BlockEnd(_) | Seqend(_) | Viewport(_))
}

impl<'a> Walk<'a> {
    fn spend(&mut self, pieces: usize) -> Result<(), ReadError> {
        self.pieces = self.pieces.saturating_add(pieces);
        match self.pieces > MOST_PIECES {
            true => Err(ReadError::TooComplex { most: MOST_PIECES }),
            false => Ok(()),
        }
    }

    fn skip(&mut self, kind: Skipped) {
        *self.skipped.entry(kind).or_default() += 1;
    }

    /// What a block has on layer 0 takes the `outer` layer, which is its insert's.
    fn block(&mut self, name: &'a str, place: DAffine3, outer: &'a str) -> Result<(), ReadError> {
        self.open.push(name);
        for entity in self.document.entities_in_block(name) {
            self.spend(1)?;
            let layer = match entity.common().layer.as_str() {
                "0" | "" => outer,
                own => own,
            };
            match entity {
                _ if is_scaffolding(entity) => {}
                EntityType::Insert(insert) => self.insert(insert, place, layer)?,
                _ => match figure(entity) {
                    Ok(figure) => self.add(figure, place, layer)?,
                    Err(kind) => self.skip(kind),
                },
            }
        }
        self.open.pop();
        Ok(())
    }

    fn insert(
        &mut self,
        insert: &Insert,
        place: DAffine3,
        layer: &'a str,
    ) -> Result<(), ReadError> {
        let block = (self.document.block_records.get(&insert.block_name))
            .filter(|it| self.open.len() < DEEPEST && !self.open.contains(&it.name.as_str()));
        let Some(block) = block else {
            self.skip(Skipped::Damaged);
            return Ok(());
        };
        if block.flags.is_xref || block.flags.is_xref_overlay {
            self.skip(Skipped::Reference);
            return Ok(());
        }
        let (sin, cos) = libm::sincos(insert.rotation);
        let turn = DMat3::from_cols_array(&[cos, sin, 0.0, -sin, cos, 0.0, 0.0, 0.0, 1.0]);
        let grid = place
            * DAffine3::from_mat3(axes(insert.normal))
            * DAffine3::from_mat3_translation(turn, vector(insert.insert_point));
        let scale = DVec3::new(insert.x_scale(), insert.y_scale(), insert.z_scale());
        let cell =
            DAffine3::from_scale(scale) * DAffine3::from_translation(-vector(block.base_point));
        for row in 0..insert.row_count.max(1) {
            for column in 0..insert.column_count.max(1) {
                self.spend(1)?;
                let x = f64::from(column) * insert.column_spacing;
                let offset = DVec3::new(x, f64::from(row) * insert.row_spacing, 0.0);
                self.block(
                    &block.name,
                    grid * DAffine3::from_translation(offset) * cell,
                    layer,
                )?;
            }
        }
        Ok(())
    }

    fn add(&mut self, figure: Figure, place: DAffine3, layer: &str) -> Result<(), ReadError> {
        let place = place * DAffine3::from_mat3(figure.axes);
        let DMat3 { x_axis, y_axis, .. } = place.matrix3;
        let stretch = x_axis.truncate().perp_dot(y_axis.truncate()).abs().sqrt();
        let width = figure.width.max(0.0) * stretch;
        for path in figure.paths {
            self.spend(path.0.len() / 3)?;
            let points: Vec<_> = (path.0.iter())
                .map(|&point| place.transform_point3(point).truncate())
                .collect();
            let is_sane = width < FARTHEST && points.iter().all(|it| it.length() < FARTHEST);
            if points.is_empty() || !is_sane {
                self.skip(Skipped::Damaged);
            } else {
                let layer = self.layer(layer);
                self.drawing.curves.push(Curve {
                    layer,
                    width,
                    points,
                });
            }
        }
        Ok(())
    }

    /// Names of layers ignore case.
    fn layer(&mut self, name: &str) -> usize {
        if let Some(&index) = self.layers.get(name) {
            return index;
        }
        let (layers, declared) = (&mut self.drawing.layers, self.document.layers.get(name));
        let index = *self.layers.entry(name.to_uppercase()).or_insert_with(|| {
            layers.push(Layer {
                name: declared.map_or(name, |it| &it.name).to_owned(),
                is_off: declared.is_some_and(|it| it.flags.off || it.flags.frozen),
            });
            layers.len() - 1
        });
        self.layers.insert(name.to_owned(), index);
        index
    }
}
