//! SOAP: Adam, run in the eigenbases of the covariances of a matrix's gradients.

use nalgebra::DMatrix;

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.995;
/// Updates between eigendecompositions. No step is taken before the first.
const REFRESH: u32 = 25;

/// The covariance of one side of the gradients, and its eigenvectors.
struct Side {
    covariance: DMatrix<f32>,
    basis: DMatrix<f32>,
}

impl Side {
    fn new(size: usize) -> Self {
        Self { covariance: DMatrix::zeros(size, size), basis: DMatrix::identity(size, size) }
    }

    /// Finds the eigenvectors again, and returns how much of each old one is in each new one.
    fn refresh(&mut self) -> DMatrix<f32> {
        let size = self.basis.nrows();
        let scaled = &self.covariance / (self.covariance.trace() + f32::MIN_POSITIVE);
        let matrix = scaled.cast::<f64>() + DMatrix::identity(size, size) * 1e-7;
        let basis = matrix.symmetric_eigen().eigenvectors.cast::<f32>();
        let overlap = basis.tr_mul(&self.basis).map(|cosine| cosine * cosine);
        self.basis = basis;
        overlap
    }
}

pub struct Soap {
    left: Side,
    right: Side,
    momentum: DMatrix<f32>,
    /// In the eigenbases.
    squares: DMatrix<f32>,
    updates: u32,
}

impl Soap {
    /// An optimiser for `size` weights in rows of `width`.
    pub fn new(size: usize, width: usize) -> Self {
        let zeros = DMatrix::zeros(width, size / width);
        let (left, right) = (Side::new(width), Side::new(size / width));
        Self { left, right, momentum: zeros.clone(), squares: zeros, updates: 0 }
    }

    pub fn ascend(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        let gradient =
            DMatrix::from_column_slice(self.squares.nrows(), self.squares.ncols(), gradient);
        let rotate = |matrix: &DMatrix<f32>| self.left.basis.tr_mul(matrix) * &self.right.basis;
        self.updates += 1;
        self.momentum = &self.momentum * MOMENTUM + &gradient * (1.0 - MOMENTUM);
        self.squares = &self.squares * MEMORY + rotate(&gradient).map(|g| g * g * (1.0 - MEMORY));
        if self.updates > REFRESH {
            let seen = 1.0 - MEMORY.powf(self.updates as f32);
            let floor = self.squares.mean() * 1e-6 + 1e-20;
            let step = rotate(&self.momentum)
                .zip_map(&self.squares, |m, s| m / ((s + floor) / seen).sqrt());
            let step = &self.left.basis * step * self.right.basis.transpose();
            for (weight, step) in weights.iter_mut().zip(&step) {
                *weight += rate * step;
            }
        }
        self.left.covariance.gemm(1.0 - MEMORY, &gradient, &gradient.transpose(), MEMORY);
        self.right.covariance.gemm_tr(1.0 - MEMORY, &gradient, &gradient, MEMORY);
        if self.updates.is_multiple_of(REFRESH) {
            self.squares = self.left.refresh() * &self.squares * self.right.refresh().transpose();
        }
    }
}
