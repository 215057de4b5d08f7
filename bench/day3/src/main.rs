//! Prints how many sums of two games born by day 3 are numbers, by Grundy's library.

mod births;

use grundy::{Engine, Value};

const WITHIN_LIMITS: &str = "the work is within the default engine's limits";

impl births::Games for Engine {
    type Game = Value;

    fn game(&mut self, left: &[Value], right: &[Value]) -> Value {
        Engine::game(self, left, right).expect(WITHIN_LIMITS)
    }

    fn are_confused(&mut self, a: &Value, b: &Value) -> bool {
        self.compare(a, b).expect(WITHIN_LIMITS).is_none()
    }

    fn is_sum_a_number(&mut self, a: &Value, b: &Value) -> bool {
        self.add(a, b).expect(WITHIN_LIMITS).is_number()
    }
}

fn main() {
    println!("{}", births::number_sums(&mut Engine::default()));
}
