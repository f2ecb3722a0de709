//! The pause between requests.

use std::str::FromStr;
use std::time::Duration;

use crate::model::Expected;
use crate::sys::clock::Clock;

/// The shortest pause that a real site is ever given.
const POLITE: Duration = Duration::from_millis(500);
const LONGEST_DELAY_SECONDS: f64 = 3600.0;

/// A fixed pause that the user chose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Delay(Duration);

impl Delay {
    pub fn is_polite(self) -> bool {
        self.0 >= POLITE
    }
}

impl FromStr for Delay {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        let seconds = text.parse().ok().filter(|seconds| (0.0..=LONGEST_DELAY_SECONDS).contains(seconds));
        seconds
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
            .map(Self)
            .ok_or(Expected("seconds from 0 to 3600, such as 1.5"))
    }
}

/// Keeps requests apart. A pause runs from the end of a request, so parsing happens inside it.
pub struct Pacer {
    delay: Option<Delay>,
    floor: Duration,
    last_ended: Option<Duration>,
    extra: Duration,
}

impl Pacer {
    pub fn new(delay: Option<Delay>) -> Self {
        Self { delay, floor: Duration::ZERO, last_ended: None, extra: Duration::ZERO }
    }

    /// Makes every later pause at least this long.
    pub fn never_under(&mut self, floor: Duration) {
        self.floor = floor;
    }

    /// Makes the next pause at least this long.
    pub fn back_off(&mut self, wait: Duration) {
        self.extra = self.extra.max(wait);
    }

    /// Sleeps until the pause is over, and returns its whole length.
    pub fn wait_for_turn(&mut self, clock: &Clock) -> Duration {
        let Some(last_ended) = self.last_ended else { return Duration::ZERO };
        let usual = self
            .delay
            .map_or_else(|| POLITE + Duration::from_millis(fastrand::u64(..=1000)), |delay| delay.0);
        let pause = usual.max(self.floor).max(std::mem::take(&mut self.extra));
        clock.sleep((last_ended + pause).saturating_sub(clock.elapsed()));
        pause
    }

    /// Starts the next pause.
    pub fn end_turn(&mut self, clock: &Clock) {
        self.last_ended = Some(clock.elapsed());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When a request that takes no time is made.
    fn take_turn(pacer: &mut Pacer, clock: &Clock) -> Duration {
        pacer.wait_for_turn(clock);
        pacer.end_turn(clock);
        clock.elapsed()
    }

    #[test]
    fn default_pauses_vary_between_half_a_second_and_one_and_a_half() {
        fastrand::seed(1);
        let clock = Clock::simulated("2026-01-01T00:00:00Z".parse().unwrap());
        let mut pacer = Pacer::new(None);
        let starts: Vec<Duration> = (0..200).map(|_| take_turn(&mut pacer, &clock)).collect();
        let gaps: Vec<u128> = starts.windows(2).map(|pair| (pair[1] - pair[0]).as_millis()).collect();
        assert_eq!(starts[0], Duration::ZERO);
        assert!((500..600).contains(gaps.iter().min().unwrap()));
        assert!((1400..=1500).contains(gaps.iter().max().unwrap()));
    }

    #[test]
    fn work_between_requests_counts_towards_the_pause() {
        let clock = Clock::simulated("2026-01-01T00:00:00Z".parse().unwrap());
        let mut pacer = Pacer::new("2".parse().ok());
        take_turn(&mut pacer, &clock);
        clock.sleep(Duration::from_secs(1));
        assert_eq!(take_turn(&mut pacer, &clock), Duration::from_secs(2));
    }
}
