/// Moves one circle at a time, and keeps the move if the circle can then be larger.
fn improve(circles: &mut [[f64; 3]], width: f64) {
    use rand::{RngExt, SeedableRng};

    let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(0);
    for _ in 0..20_000 {
        let moved = random.random_range(0..circles.len());
        let [x, y, r] = circles[moved];
        let reach = r * random.random::<f64>().powi(4);
        let [x, y] = [x, y].map(|place| place + reach * random.random_range(-1.0..1.0));
        let mut room = x.min(y).min(width - x).min(1.0 - y);
        for (index, [other_x, other_y, other_r]) in circles.iter().enumerate() {
            if index != moved {
                room = room.min(((x - other_x).powi(2) + (y - other_y).powi(2)).sqrt() - other_r);
            }
        }
        if room > r {
            circles[moved] = [x, y, room];
        }
    }
}
