//! Which animation suits a state, and which to use when the art lacks it.

use rust_platformer_core::{MoveState, Side, State, Tuning};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clip {
    Idle,
    Run,
    Jump,
    Fall,
    WallSlide,
    Dash,
    Crouch,
    Crawl,
    Climb,
    LedgeHang,
    LedgeClimb,
    Land,
    Turn,
    AirJump,
}

impl Clip {
    pub fn of(state: &State) -> Self {
        match state.move_state() {
            MoveState::Idle => Self::Idle,
            MoveState::Run => Self::Run,
            MoveState::Jump => Self::Jump,
            MoveState::Fall => Self::Fall,
            MoveState::WallSlide => Self::WallSlide,
            MoveState::Dash => Self::Dash,
            MoveState::Crouch if state.velocity().x == 0.0 => Self::Crouch,
            MoveState::Crouch => Self::Crawl,
            MoveState::Climb => Self::Climb,
            // For a move that names no animation, or one that the art lacks.
            MoveState::Custom if !state.is_grounded() && state.velocity().y > 0.0 => Self::Jump,
            MoveState::Custom if !state.is_grounded() => Self::Fall,
            MoveState::Custom if state.is_crouched() => Self::Crouch,
            MoveState::Custom if state.velocity().x == 0.0 => Self::Idle,
            MoveState::Custom => Self::Run,
            MoveState::LedgeHang => Self::LedgeHang,
            MoveState::LedgeClimb => Self::LedgeClimb,
        }
    }

    /// For the clips whose feet or hands should match the ground.
    pub fn share_of_top_speed(self, state: &State, tuning: &Tuning) -> Option<f32> {
        let top_speed = match self {
            Self::Run => tuning.run.speed,
            Self::Crawl => tuning.crouch.crouch_speed,
            Self::Climb => tuning.climb.climb_speed,
            _ => return None,
        };
        (top_speed > 0.0).then(|| state.own_velocity().length() / top_speed)
    }

    /// This clip, then the others from most to least alike.
    pub fn and_stand_ins(self) -> impl Iterator<Item = Self> {
        let alike: &[Self] = match self {
            Self::Idle | Self::Run | Self::Crouch | Self::Land | Self::Turn | Self::AirJump => &[],
            Self::Jump => &[Self::Fall],
            Self::Fall => &[Self::Jump],
            Self::WallSlide => &[Self::Fall, Self::Jump],
            Self::Dash | Self::Climb => &[Self::Run],
            Self::Crawl => &[Self::Crouch, Self::Run],
            Self::LedgeHang => &[Self::WallSlide, Self::Climb, Self::Fall, Self::Jump],
            Self::LedgeClimb => &[Self::Climb, Self::Jump, Self::Run],
        };
        [self].into_iter().chain(alike.iter().copied()).chain([Self::Idle])
    }
}

/// The clips that mark a moment and not a state. They are told from how the state changes, so they
/// need no signal and a rewind cannot repeat them.
#[derive(Clone, Copy, Default)]
pub struct Flourishes {
    last: Option<(bool, Side, u8)>,
    /// With the seconds that it has left.
    running: Option<(Clip, f32)>,
}

impl Flourishes {
    /// Also returns whether the clip is to start again. `length` is None for one that the art lacks.
    pub fn clip_for(
        &mut self,
        state: &State,
        elapsed: impl Fn() -> f32,
        length: impl Fn(Clip) -> Option<f32>,
    ) -> (Clip, bool) {
        let plain = Clip::of(state);
        let suits = |clip| match clip {
            Clip::Land => plain == Clip::Idle,
            Clip::Turn => matches!(plain, Clip::Idle | Clip::Run),
            _ => plain == Clip::Jump,
        };
        let now = (state.is_grounded(), state.facing(), state.air_jumps_used());
        let (was_grounded, faced, air_jumps) = self.last.replace(now).unwrap_or(now);
        let due = [
            (Clip::AirJump, now.2 > air_jumps),
            (Clip::Land, now.0 && !was_grounded),
            (Clip::Turn, now.1 != faced),
        ];
        let new = (due.into_iter().filter(|&(clip, is_due)| is_due && suits(clip))).find_map(
            |(clip, _)| {
                length(clip).map(|length| {
                    (clip, if clip == Clip::AirJump { f32::INFINITY } else { length })
                })
            },
        );
        let older = self.running.map(|(clip, left)| (clip, left - elapsed()));
        self.running = new.or(older.filter(|&(clip, left)| left > 0.0 && suits(clip)));
        (self.running.map_or(plain, |(clip, _)| clip), new.is_some())
    }
}
