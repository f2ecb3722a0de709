//! Where a rating starts, and how it moves between basho.

use super::belief::{Belief, Estimate};
use super::constants::Constants;
use super::entrant::{Build, Entrant};
use super::ladder::Position;
use super::life::Life;

/// What the first place on the banzuke is worth. It fixes the scale, so it is not fitted.
const FIRST_PLACE: f64 = 2750.0;
/// The strength at which a new man gains `Constants::growth_when_new`.
const MIDDLE: f64 = 1700.0;
/// After these, his results tell all that his size would.
const YEARS_THAT_SIZE_COUNTS: f64 = 4.0;

/// What has happened to a man since his last ranked basho began. All are counted in basho.
pub struct Interval {
    pub length: u32,
    /// Those whose bouts are not stored.
    pub unseen: u32,
    /// How much of a basho he missed, from 0 to 1.
    pub missed: f64,
}

/// Where a man is on the banzuke, and where his highest rank so far would put him.
#[derive(Clone, Copy)]
pub struct Positions {
    pub now: Position,
    pub best: Position,
}

/// One man on the eve of one basho.
pub struct Outlook<'a> {
    constants: &'a Constants,
    age: f64,
    age_at_debut: f64,
    /// 1 at his debut, and falling by two thirds in two years.
    newness: f64,
    build: Build,
}

impl<'a> Outlook<'a> {
    pub fn new(constants: &'a Constants, life: Life, entrant: &Entrant, now: f64) -> Self {
        let years = life.years_in_sumo(now).max(0.0);
        let newness = (-years / 2.0).exp();
        let build = if years < YEARS_THAT_SIZE_COUNTS { entrant.build() } else { Build::default() };
        Self { constants, age: life.age(now), age_at_debut: life.age_at_debut(), newness, build }
    }

    /// 1 at fifteen, and falling by two thirds every `years`.
    fn youth(&self, years: f64) -> f64 {
        (-(self.age - 15.0).max(0.0) / years).exp()
    }

    /// The usual strength at a place. It falls steeply among the first few men, and again among the last.
    fn worth(&self, Position { number, depth }: Position) -> f64 {
        let constants = self.constants;
        FIRST_PLACE
            - constants.place_top * number.ln()
            - constants.place_slope * depth
            - constants.place_foot * depth.powi(8)
    }

    /// What his rank is worth, and how many points it is below his highest so far.
    fn worth_and_fall(&self, positions: Positions) -> (f64, f64) {
        let worth = self.worth(positions.now);
        (worth, self.worth(positions.best) - worth)
    }

    fn starting_at(&self, strength: Estimate) -> Belief {
        Belief::new(strength, Estimate::new(0.0, self.constants.trend_deviation * self.newness))
    }

    /// A beginner. `lead` runs from 0.5 for the best of his intake in Mae-zumo to -0.5 for the worst.
    pub fn recruit(&self, lead: f64) -> Belief {
        let constants = self.constants;
        // A man who joins at 18 has mostly wrestled at high school, and one of 22 at university.
        let stayed_until = |age: f64| ((self.age_at_debut - age) / 2.0 + 1.0).clamp(0.0, 1.0);
        let (school, university) = (stayed_until(18.0), stayed_until(22.0));
        let mean = constants.recruit
            + constants.recruit_school * school
            + constants.recruit_university * university
            + constants.recruit_lead * lead
            + constants.recruit_heavy * self.build.heaviness;
        let deviation = constants.recruit_deviation + constants.recruit_deviation_school * school;
        self.starting_at(Estimate::new(mean, deviation))
    }

    pub fn tsukedashi(&self) -> Belief {
        self.starting_at(Estimate::new(self.constants.tsukedashi, self.constants.tsukedashi_deviation))
    }

    /// A man whose earlier bouts are not stored. If he is new he is still rising to his level, and if he is
    /// young and has fallen he was probably hurt: either way he is better than his rank.
    pub fn stranger(&self, positions: Positions) -> Belief {
        let constants = self.constants;
        let (worth, fall) = self.worth_and_fall(positions);
        let regained = (constants.stranger_fallen * self.youth(12.0)).min(1.0);
        self.starting_at(Estimate {
            mean: worth + constants.stranger_new * self.newness + regained * fall,
            variance: constants.stranger_deviation.powi(2)
                + (constants.stranger_deviation_new * self.newness).powi(2)
                + (constants.stranger_deviation_fallen * fall).powi(2),
        })
    }

    /// Brings a belief from his last ranked basho up to this one.
    pub fn carry(&self, belief: &mut Belief, positions: Positions, interval: &Interval) {
        let constants = self.constants;
        let (worth, fall) = self.worth_and_fall(positions);
        let with_age = constants.growth_when_young * self.youth(5.0) - constants.decline;
        let when_new = constants.growth_when_new + constants.growth_when_tall * self.build.tallness
            - constants.growth_when_light * self.build.heaviness;
        let absence = constants.absence * interval.missed / f64::from(interval.length);
        let variance = constants.drift.powi(2)
            + (constants.drift_new * self.newness).powi(2)
            + (constants.drift_fallen * fall).powi(2);
        for _ in 0..interval.length {
            let catching_up = constants.growth_when_weak * (MIDDLE - belief.strength());
            let toward_rank = constants.pull_of_rank * (worth - belief.strength());
            let mean = with_age + self.newness * (when_new + catching_up) + toward_rank - absence;
            belief.advance(Estimate { mean, variance }, constants.trend_kept);
        }
        // The longer he went unseen, the more his rank knows that we do not.
        if interval.unseen > 0 {
            let unseen = f64::from(interval.unseen).powi(2);
            belief
                .move_toward(&self.stranger(positions), unseen / (unseen + constants.half_forgotten.powi(2)));
        }
    }

    /// His form on day 1, having missed so much of the last basho.
    pub fn form(&self, missed: f64) -> Estimate {
        Estimate::new(-self.constants.form_after_absence * missed, self.constants.form_deviation)
    }
}
