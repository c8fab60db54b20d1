//! Four numbers at once.
//!
//! The app is optimised for size, and then the compiler unrolls no loop and inlines almost nothing.
//! `wide` fills a vector in a loop, which makes a crowd several times slower, so this wraps it
//! without one. For the same reason, code that runs for each body marks its helpers and closures
//! `#[inline(always)]`, and goes over the lanes with [`each_lane`].
#![allow(non_camel_case_types)]

use std::ops::{
    Add, AddAssign, BitAnd, BitOr, BitXor, Div, Mul, MulAssign, Neg, Shl, Shr, Sub, SubAssign,
};

/// The array of an expression's values for lanes 0 to 3, written out.
#[macro_export]
macro_rules! each_lane {
    (|$lane:ident| $value:expr) => {
        $crate::each_lane!($lane, $value, 0 1 2 3)
    };
    ($lane:ident, $value:expr, $($index:literal)+) => {
        [$({
            let $lane: usize = $index;
            $value
        }),+]
    };
}
pub use each_lane;

/// An operator between two vectors, or between a vector and a number for every lane.
macro_rules! operator {
    ($vector:ident, $number:ty, $trait:ident::$method:ident) => {
        impl<Other: Into<Self>> $trait<Other> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Other) -> Self {
                Self(self.0.$method(other.into().0))
            }
        }

        impl $trait<$vector> for $number {
            type Output = $vector;

            #[inline(always)]
            fn $method(self, other: $vector) -> $vector {
                $vector::splat(self).$method(other)
            }
        }
    };
}

macro_rules! assignment {
    ($vector:ident, $trait:ident::$method:ident, $operator:tt) => {
        impl<Other: Into<Self>> $trait<Other> for $vector {
            #[inline(always)]
            fn $method(&mut self, other: Other) {
                *self = *self $operator other;
            }
        }
    };
}

/// Methods of `wide` that take and give vectors of one type.
macro_rules! forward {
    ($($method:ident($($other:ident),*))+) => {$(
        #[inline(always)]
        pub fn $method(self $(, $other: Self)*) -> Self {
            Self(self.0.$method($($other.0),*))
        }
    )+};
}

macro_rules! vector {
    ($vector:ident, $number:ty) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $vector(wide::$vector);

        impl $vector {
            pub const ZERO: Self = Self::splat(0 as $number);

            #[inline(always)]
            pub const fn from_array(lanes: [$number; 4]) -> Self {
                Self(wide::$vector::from_array(lanes))
            }

            #[inline(always)]
            pub const fn splat(value: $number) -> Self {
                Self::from_array([value, value, value, value])
            }

            #[inline(always)]
            pub fn to_array(self) -> [$number; 4] {
                self.0.to_array()
            }

            #[inline(always)]
            pub fn as_array(&self) -> &[$number; 4] {
                self.0.as_array()
            }

            /// Of a comparison's result: a bit for each lane in which it holds.
            #[inline(always)]
            pub fn to_bitmask(self) -> u32 {
                self.0.to_bitmask()
            }

            forward! { simd_eq(other) }
        }

        impl Default for $vector {
            fn default() -> Self {
                Self::ZERO
            }
        }

        impl From<$number> for $vector {
            #[inline(always)]
            fn from(value: $number) -> Self {
                Self::splat(value)
            }
        }

        operator!($vector, $number, Add::add);
        operator!($vector, $number, Sub::sub);
        operator!($vector, $number, Mul::mul);
        operator!($vector, $number, BitAnd::bitand);
        operator!($vector, $number, BitOr::bitor);
        operator!($vector, $number, BitXor::bitxor);
        assignment!($vector, AddAssign::add_assign, +);
        assignment!($vector, SubAssign::sub_assign, -);
        assignment!($vector, MulAssign::mul_assign, *);
    };
}

vector!(f32x4, f32);
vector!(u32x4, u32);
operator!(f32x4, f32, Div::div);

impl f32x4 {
    pub const ONE: Self = Self::splat(1.0);

    forward! {
        abs() floor() sqrt() fast_min(other) fast_max(other) simd_lt(other) simd_gt(other)
        select(if_true, if_false) interleave_low(other) interleave_high(other)
    }

    #[inline(always)]
    pub fn as_mut_array(&mut self) -> &mut [f32; 4] {
        self.0.as_mut_array()
    }

    #[inline(always)]
    pub fn to_bits(self) -> u32x4 {
        u32x4(self.0.to_bits())
    }

    #[inline(always)]
    pub fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let (low, low_odd) = (a.interleave_low(c), b.interleave_low(d));
        let (high, high_odd) = (a.interleave_high(c), b.interleave_high(d));
        [
            low.interleave_low(low_odd),
            low.interleave_high(low_odd),
            high.interleave_low(high_odd),
            high.interleave_high(high_odd),
        ]
    }
}

impl Neg for f32x4 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Shl<u32> for u32x4 {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }
}

impl Shr<u32> for u32x4 {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}
