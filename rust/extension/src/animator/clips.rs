//! Which animation suits a state, and which to use when the art lacks it.

use rust_platformer_core::{MoveState, State};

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
            MoveState::LedgeHang => Self::LedgeHang,
            MoveState::LedgeClimb => Self::LedgeClimb,
        }
    }

    /// This clip, then the others from most to least alike.
    pub fn and_stand_ins(self) -> impl Iterator<Item = Self> {
        let alike: &[Self] = match self {
            Self::Idle | Self::Run | Self::Crouch => &[],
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
