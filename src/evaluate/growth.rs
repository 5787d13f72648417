use crate::classic::parts::inner;

/// A least-squares polynomial, for telling linear growth from quadratic (thesis 4.3.5).
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Fit {
    /// The constant, then the factor of x, and so on.
    pub coefficients: Vec<f64>,
    /// R²: the share of the variance that it explains.
    pub r2: f64,
}

impl Fit {
    /// The polynomial of `degree` nearest to `points`. `None` if they have too few different x.
    pub fn of(points: &[(f64, f64)], degree: usize) -> Option<Self> {
        let ys: Vec<f64> = points.iter().map(|point| point.1).collect();
        // The powers of x, made orthogonal over the points: each as its values there, and as coefficients.
        let mut basis: Vec<(Vec<f64>, Vec<f64>)> = Vec::new();
        let mut coefficients = vec![0.0; degree + 1];
        for power in 0..=degree {
            let mut values: Vec<f64> = points.iter().map(|point| point.0.powi(power as i32)).collect();
            let mut terms: Vec<f64> = (0..=degree).map(|at| f64::from(at == power)).collect();
            let before = inner(&values, &values);
            for (other_values, other_terms) in &basis {
                let overlap = inner(&values, other_values) / inner(other_values, other_values);
                let pairs = values.iter_mut().zip(other_values).chain(terms.iter_mut().zip(other_terms));
                pairs.for_each(|(own, other)| *own -= overlap * other);
            }
            let size = Some(inner(&values, &values)).filter(|&size| size > 1e-18 * before)?;
            coefficients.iter_mut().zip(&terms).for_each(|(sum, term)| *sum += inner(&ys, &values) / size * term);
            basis.push((values, terms));
        }
        let (fit, mean) = (Self { coefficients, r2: 1.0 }, ys.iter().sum::<f64>() / ys.len() as f64);
        let left: f64 = points.iter().map(|&(x, y)| (y - fit.at(x)).powi(2)).sum();
        let total: f64 = ys.iter().map(|y| (y - mean).powi(2)).sum();
        Some(if total > 0.0 { Self { r2: 1.0 - left / total, ..fit } } else { fit })
    }

    /// The power of x that y grows with: 0 for constant, 1 for linear, 2 for quadratic.
    pub fn exponent(points: &[(f64, f64)]) -> Option<f64> {
        let logs: Vec<_> = points.iter().map(|&(x, y)| (x.ln(), y.ln())).collect();
        Some(Self::of(&logs, 1)?.coefficients[1])
    }

    /// The polynomial's value at `x`.
    pub fn at(&self, x: f64) -> f64 {
        self.coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluate::assert_near;

    #[test]
    fn a_fit_recovers_its_polynomial() {
        let points = [200.0, 400.0, 600.0, 1000.0, 1400.0].map(|x: f64| (x, 3.0 - 0.5 * x + 0.25 * x * x));
        let fit = Fit::of(&points, 2).unwrap();
        fit.coefficients.iter().zip([3.0, -0.5, 0.25]).for_each(|(&found, expected)| assert_near(found, expected));
        assert_near(fit.r2, 1.0);
        assert_near(Fit::of(&[(0.0, 0.0), (1.0, 1.0), (2.0, 1.0)], 1).unwrap().r2, 0.75);
        assert_near(Fit::exponent(&[(1.0, 5.0), (2.0, 20.0), (4.0, 80.0)]).unwrap(), 2.0);
        assert_eq!(Fit::of(&points[..2], 2), None);
    }
}
