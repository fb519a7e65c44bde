//! A room made of arithmetic, for testing the rules alone: a floor at 0, walls at both sides with
//! a ledge on top, and a ladder in the middle.

use rust_platformer_core::*;

pub const GRAVITY: f32 = 980.0;
pub const SIZE: Vec2 = Vec2::new(16.0, 32.0);
/// How far the body's middle can go to either side, while it is below the walls' top.
pub const WALL: f32 = 150.0;
pub const WALL_TOP: f32 = 120.0;
pub const LADDER_TOP: f32 = 100.0;

#[derive(Clone, Copy, Default)]
pub struct Room {
    pub feet: Vec2,
    pub low_roof: bool,
    pub one_way_floor: bool,
    pub traction: Option<f32>,
    pub bounce: f32,
    pub slope: f32,
    pub zones: Zones,
    /// The height at which the feet are stopped by a ceiling.
    pub ceiling: Option<f32>,
    pub crushes: bool,
    /// The height of the floor between the walls.
    pub shelf: f32,
    /// What the floor says of its motion.
    pub belt: Floor,
    /// The velocity of the walls and the ladder. `feet` is measured from them.
    pub drift: Vec2,
}

impl Room {
    fn floor(&self) -> f32 {
        if self.feet.x.abs() > WALL { WALL_TOP } else { self.shelf }
    }

    fn slide(&mut self, plan: &Plan, delta: f32) -> Contacts {
        let mut contacts = Contacts { velocity: plan.travel, ..Contacts::default() };
        self.feet += plan.shift.unwrap_or_default();
        let start = self.feet;
        let (was_below, floor) = (self.feet.y < self.floor(), self.floor());
        self.feet += plan.travel * delta;
        if self.feet.x.abs() > WALL && floor < WALL_TOP && self.feet.y < WALL_TOP {
            self.feet.x = WALL.copysign(self.feet.x);
            contacts.wall = Side::of(self.feet.x);
            contacts.velocity.x = 0.0;
        }
        let snap = if plan.settle { 2.0 + plan.travel.y.max(0.0) * delta } else { 0.0 };
        if !was_below && self.feet.y <= self.floor() + snap && (plan.travel.y <= 0.0 || plan.settle)
        {
            self.feet.y = self.floor();
            contacts.floor = Some(self.belt);
        }
        if let Some(ceiling) = self.ceiling.filter(|&ceiling| self.feet.y > ceiling) {
            (self.feet.y, contacts.velocity.y, contacts.ceiling) = (ceiling, 0.0, true);
        }
        Contacts { moved: self.feet - start, crushed: self.crushes, ..contacts }
    }
}

impl Surroundings for Room {
    fn size(&self) -> Vec2 {
        SIZE
    }

    fn traction(&self) -> f32 {
        self.traction.unwrap_or(1.0)
    }

    fn bounce(&self) -> f32 {
        self.bounce
    }

    fn floor_slope(&self) -> f32 {
        self.slope
    }

    fn floor_within(&self, distance: f32) -> bool {
        self.feet.y - self.floor() <= distance
    }

    fn zones(&self) -> Zones {
        self.zones
    }

    fn wall_within(&self, side: Side, distance: f32) -> bool {
        self.feet.y < WALL_TOP && self.feet.x * side.sign() + distance >= WALL
    }

    fn way_down(&self) -> Option<Vec2> {
        self.one_way_floor.then_some(Vec2::NEG_Y)
    }

    fn has_headroom(&self) -> bool {
        !self.low_roof
    }

    fn ladder_at(&self, point: Vec2) -> bool {
        let point = self.feet + point;
        point.x.abs() < 8.0 && (0.0..LADDER_TOP).contains(&point.y)
    }

    fn ladder_velocity(&self) -> Vec2 {
        self.drift
    }

    fn ledge(&self, side: Side, lowest: f32, highest: f32) -> Option<Ledge> {
        let height = WALL_TOP - self.feet.y;
        (self.wall_within(side, 1.0) && (lowest..=highest).contains(&height))
            .then_some(Ledge { height, velocity: self.drift })
    }
}

#[derive(Clone)]
pub struct Game {
    pub tuning: Tuning,
    pub state: State,
    pub room: Room,
    pub events: Vec<Event>,
    pub delta: f32,
    pub top_down: bool,
    pub highest: f32,
    pub gravity: Vec2,
    /// A velocity that the game wrote since the last tick.
    pub written: Option<Vec2>,
}

impl Game {
    pub fn new(tuning: Tuning) -> Self {
        let (state, room) = (State::standing(), Room::default());
        Self {
            tuning,
            state,
            room,
            events: Vec::with_capacity(4096),
            delta: 1.0 / 60.0,
            top_down: false,
            highest: 0.0,
            gravity: Vec2::NEG_Y * GRAVITY,
            written: None,
        }
    }

    pub fn tick(&mut self, input: Input) {
        self.tick_with(input, &mut NoScripts, |state| state.velocity());
    }

    /// `before_move` is a game's handler, and returns the velocity that it leaves on the body.
    pub fn tick_with(
        &mut self,
        input: Input,
        scripts: &mut dyn Scripts,
        before_move: impl FnOnce(&mut State) -> Vec2,
    ) {
        let conditions =
            Conditions { delta: self.delta, gravity: self.gravity, top_down: self.top_down };
        self.room.feet -= self.room.drift * self.delta;
        let emit = &mut |event| self.events.push(event);
        let velocity = self.written.take().unwrap_or(self.state.velocity());
        let mut plan = decide_with_scripts(
            &mut self.state,
            &self.tuning,
            conditions,
            input,
            velocity,
            (&self.room, scripts),
            emit,
        );
        let planned = self.state.velocity();
        let velocity = before_move(&mut self.state);
        if velocity != planned {
            amend(&mut self.state, &self.tuning, conditions, &mut plan, planned, velocity);
        }
        let contacts = self.room.slide(&plan, self.delta);
        digest(&mut self.state, &self.tuning, conditions, &plan, contacts, &self.room, emit);
        self.highest = self.highest.max(self.room.feet.y);
    }

    pub fn play(&mut self, input: Input, seconds: f32) -> &mut Self {
        (0..(seconds / self.delta).round().max(1.0) as u32).for_each(|_| self.tick(input));
        self
    }

    #[track_caller]
    pub fn play_until(&mut self, input: Input, is_done: impl Fn(&Self) -> bool) {
        assert!(
            (0..2000).any(|_| is_done(self) || is_done(self.play(input, 0.0))),
            "it never came"
        );
    }

    pub fn count(&self, wanted: Event) -> usize {
        self.events.iter().filter(|&&event| event == wanted).count()
    }

    pub fn jumps(&self) -> Vec<JumpKind> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Jumped(kind) = event { Some(*kind) } else { None })
            .collect()
    }
}

/// Input from a string: `<`, `>`, `^` and `v` steer, `j` is jump, `d` is dash and `r` is run.
pub fn keys(held: &str) -> Input {
    let axis = |less, more| f32::from(held.contains(more)) - f32::from(held.contains(less));
    let movement = Vec2::new(axis('<', '>'), axis('v', '^'));
    (Input { movement, ..Input::default() })
        .with(Action::Jump, held.contains('j'))
        .with(Action::Dash, held.contains('d'))
        .with(Action::Run, held.contains('r'))
}

/// A stick that leans sideways.
pub fn lean(x: f32) -> Input {
    Input { movement: Vec2::X * x, ..Input::default() }
}

/// `base` with settings changed by name.
pub fn tuned(base: Tuning, changes: &[(&str, f32)]) -> Tuning {
    let mut values = Values::from(base);
    for (name, value) in changes {
        *values.get_mut(name).expect("the name of a setting") = *value;
    }
    values.checked(|bad| panic!("{bad}"))
}

pub fn game_with(changes: &[(&str, f32)]) -> Game {
    Game::new(tuned(Tuning::DEFAULT, changes))
}

pub const EVERY_MOVE: Tuning = {
    let mut tuning = Tuning::DEFAULT;
    tuning.jump.max_air_jumps = 1;
    tuning.wall.wall_slide_enabled = true;
    tuning.wall.wall_jump_enabled = true;
    tuning.dash.dash_enabled = true;
    tuning.dash.dash_directions = DashDirections::EightWay;
    tuning.crouch.crouch_enabled = true;
    tuning.climb.climb_enabled = true;
    tuning.ledge.ledge_grab_enabled = true;
    tuning
};

pub const FULL_JUMP: f32 = 400.0 * 400.0 / (2.0 * GRAVITY);

#[track_caller]
pub fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 0.02, "{actual} is not {expected}");
}

pub fn at_each_rate(changes: &[(&str, f32)]) -> [Game; 3] {
    [30.0, 60.0, 240.0].map(|rate| Game { delta: 1.0 / rate, ..game_with(changes) })
}

pub fn in_the_air(mut game: Game, height: f32) -> Game {
    (game.state, game.room.feet) = (State::default(), Vec2::new(-100.0, height));
    game
}

pub fn last_miss(game: &Game) -> Option<(MissReason, f32)> {
    game.events.iter().rev().find_map(|event| match *event {
        Event::JumpMissed { reason, by_seconds } => Some((reason, by_seconds)),
        _ => None,
    })
}

pub fn on_wall(height: f32) -> Game {
    let mut game = Game::new(EVERY_MOVE);
    game.room.feet = Vec2::new(WALL, height);
    game.state = State::default();
    game.play(keys(">"), 0.3);
    game
}
