//! The text of a cell, and the number that it may be.

use dashu_ratio::RBig;

/// The rational number that `text` is, as the language prints it.
pub(crate) fn rational(text: &str) -> Option<RBig> {
    let is_plain = text.bytes().all(|c| c.is_ascii_digit() || c == b'/' || c == b'-');
    let has_denominator = text
        .split_once('/')
        .is_none_or(|(_, bottom)| bottom.starts_with(|c| ('1'..='9').contains(&c)));
    (is_plain && has_denominator)
        .then(|| text.parse().ok())
        .flatten()
        .filter(|number: &RBig| number.to_string() == text)
}

/// The fraction that `text` is, if a float holds it exactly.
pub(crate) fn exact_float(text: &str) -> Option<f64> {
    let number = rational(text).filter(|number| !number.is_int())?;
    let float = number.to_f64().value();
    (RBig::try_from(float).ok()? == number).then_some(float)
}

/// The text of a float that [`exact_float`] gave.
pub(crate) fn of_float(float: f64) -> String {
    RBig::try_from(float).map_or_else(|_| float.to_string(), |number| number.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_exact_fractions_become_floats() {
        assert_eq!(exact_float("-7/4").map(of_float).as_deref(), Some("-7/4"));
        for text in ["1/3", "3", "2/4", "1/0", "007", "1/2*", "", "-", "9007199254740993/2"] {
            assert_eq!(exact_float(text), None, "{text}");
        }
    }
}
