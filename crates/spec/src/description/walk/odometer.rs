//! Goes through all sequences of choices, one walk for each.
//!
//! It keeps the choices of the last walk. The next walk repeats them, up to the last one that has
//! an alternative left, and takes that.

/// One choice, and what would be tried after it.
#[derive(Clone, Copy)]
pub struct Wheel {
    pub value: i64,
    pub next: Option<i64>,
}

#[derive(Default)]
pub struct Odometer {
    wheels: Vec<Wheel>,
    /// How many of them the present walk has passed.
    depth: usize,
    /// The alternative that the first new choice starts from.
    turned_to: Option<i64>,
}

impl Odometer {
    /// The last walk's choice at this point, unless a new one is due.
    #[inline]
    pub fn repeated(&mut self) -> Option<i64> {
        let wheel = self.wheels.get(self.depth)?;
        self.depth += 1;
        Some(wheel.value)
    }

    /// Where a new choice starts from, unless it is made for the first time.
    pub fn take_alternative(&mut self) -> Option<i64> {
        self.turned_to.take()
    }

    pub fn choose(&mut self, wheel: Wheel) {
        self.wheels.push(wheel);
        self.depth += 1;
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Makes the next walk repeat all the choices, and go on from there.
    pub fn rewind(&mut self) {
        self.depth = 0;
    }

    /// Makes the next walk take the next alternative. False if there is none.
    pub fn turn(&mut self) -> bool {
        self.wheels.truncate(std::mem::take(&mut self.depth));
        self.turned_to = std::iter::from_fn(|| self.wheels.pop()).find_map(|wheel| wheel.next);
        self.turned_to.is_some()
    }
}
