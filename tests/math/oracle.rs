//! A slow and obvious evaluator. It reads the game file for itself, and shares no code with the engine.

use toml::{Table, Value};

pub type Board = Vec<Vec<String>>;

pub struct Oracle(pub Value);

pub fn list(value: Option<&Value>) -> &[Value] {
    value.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

pub fn number(value: Option<&Value>, default: u64) -> u64 {
    value.map_or(default, |value| value.as_integer().unwrap() as u64)
}

fn entries(value: Option<&Value>) -> impl Iterator<Item = (&String, &Value)> {
    value.and_then(Value::as_table).into_iter().flatten()
}

fn names(value: &Value) -> Vec<String> {
    list(Some(value)).iter().map(|name| name.as_str().unwrap().to_owned()).collect()
}

/// The entry for the highest count that is reached.
fn by_count(table: Option<&Value>, count: usize) -> u64 {
    (1..=count)
        .rev()
        .find_map(|count| table?.get(count.to_string()))
        .map_or(0, |award| number(Some(award), 0))
}

impl Oracle {
    pub fn new(text: &str) -> Self {
        Self(Value::Table(text.parse::<Table>().unwrap()))
    }

    pub fn get(&self, table: &str, key: &str) -> Option<&Value> {
        self.0.get(table)?.get(key)
    }

    pub fn symbol(&self, table: &str) -> &str {
        self.get(table, "symbol").map_or("", |name| name.as_str().unwrap())
    }

    fn lines<'a>(&self, board: &'a Board) -> Vec<Vec<&'a str>> {
        let read = |line| {
            board.iter().zip(list(Some(line))).map(|(reel, row)| &*reel[number(Some(row), 0) as usize])
        };
        list(self.0.get("lines")).iter().map(|line| read(line).collect()).collect()
    }

    fn count(&self, board: &Board, table: &str) -> usize {
        board.iter().flatten().filter(|symbol| *symbol == self.symbol(table)).count()
    }

    fn line_pay(&self, line: &[&str]) -> u64 {
        let (wild, mut readings) = (self.symbol("wild"), vec![0]);
        for (symbol, pays) in entries(self.0.get("pays")) {
            for (count, pay) in entries(Some(pays)) {
                let run = &line[..count.parse().unwrap()];
                if run.iter().all(|cell| cell == symbol || *cell == wild) {
                    let mixed = symbol != wild && run.contains(&wild) && run.contains(&symbol.as_str());
                    readings.push(
                        number(Some(pay), 0)
                            * if mixed { number(self.get("wild", "multiplier"), 1) } else { 1 },
                    );
                }
            }
        }
        for combo in list(self.0.get("combos")) {
            if list(combo.get("reels"))
                .iter()
                .zip(line)
                .all(|(allowed, cell)| names(allowed).iter().any(|s| s == cell))
            {
                readings.push(number(combo.get("pay"), 0));
            }
        }
        for (symbol, pay) in entries(self.0.get("pairs")) {
            if line.iter().filter(|cell| *cell == symbol).count() == 2 {
                readings.push(number(Some(pay), 0));
            }
        }
        readings.into_iter().max().unwrap()
    }

    fn points(&self, board: &Board) -> u64 {
        let (mut points, mut covered) = (0, Vec::new());
        for shape in list(self.get("patterns", "shapes")) {
            let (rows, adds) = (names(&shape["rows"]), shape.get("adds").is_some());
            for top in 0..=board[0].len() - rows.len() {
                for left in 0..=board.len() - rows[0].len() {
                    let marked = (top..)
                        .zip(&rows)
                        .flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (left + x, y)));
                    let cells: Vec<_> = marked.collect();
                    let symbol = &board[cells[0].0][cells[0].1];
                    let filled = cells.iter().all(|&(x, y)| board[x][y] == *symbol);
                    if filled && (adds || !cells.iter().all(|cell| covered.contains(cell))) {
                        points += number(shape.get("factor"), 0)
                            * number(self.0["patterns"]["values"].get(symbol), 0);
                        covered.extend(cells.into_iter().filter(|_| !adds));
                    }
                }
            }
        }
        points
    }

    pub fn credits(&self, board: &Board, bet: u64) -> u64 {
        let (lines, point) = (self.lines(board), list(self.get("patterns", "point")));
        lines.iter().map(|line| self.line_pay(line) * bet / lines.len() as u64).sum::<u64>()
            + by_count(self.get("scatter", "pays"), self.count(board, "scatter")) * bet
            + self.points(board) * bet * number(point.first(), 1) / number(point.get(1), 1)
    }

    pub fn free_games(&self, board: &Board) -> u64 {
        by_count(self.get("free_games", "trigger"), self.count(board, "scatter"))
    }

    /// How many features the board starts.
    pub fn features(&self, board: &Board, top_bet: bool) -> usize {
        let adjacent =
            board.iter().take_while(|reel| reel.iter().any(|s| s == self.symbol("locking_wilds"))).count();
        let stars = number(self.get("scattered_spins", "count"), 99) as usize;
        let jackpots = list(self.0.get("progressives")).iter().map(|level| {
            let count = number(level.get("count"), board.len() as u64) as usize;
            let symbol = level.get("symbol").and_then(Value::as_str);
            self.lines(board).iter().any(|line| line[..count].iter().all(|cell| Some(*cell) == symbol))
        });
        let others = [
            self.free_games(board) > 0,
            by_count(self.get("vault", "picks"), self.count(board, "vault")) > 0,
            by_count(self.get("locking_wilds", "trigger"), adjacent) > 0,
            top_bet && self.count(board, "scattered_spins") >= stars,
        ];
        jackpots.chain(others).filter(|&starts| starts).count()
    }

    /// What one reel can show, with the chance of each.
    fn windows(&self, reel: usize) -> Vec<(Vec<String>, f64)> {
        let rows = number(self.0.get("rows"), 0) as usize;
        let standard = match self.0.get("reels") {
            Some(reels) => {
                let strip = names(&reels[reel]);
                let weight =
                    |stop| number(self.0.get("weights").map(|weights| &weights[reel][stop]), 1) as f64;
                let window = |stop| strip.iter().cycle().skip(stop).take(rows).cloned().collect();
                (0..strip.len()).map(|stop| (window(stop), weight(stop))).collect()
            }
            None => {
                let faces = entries(self.get("faces", "weights"))
                    .map(|(name, w)| (name.clone(), number(Some(w), 0) as f64));
                every(&vec![faces.collect(); rows])
            }
        };
        self.staged("reels", "standard_reel", standard, |entry| names(&entry["window"]))
    }

    fn staged<T>(
        &self,
        key: &str,
        standard: &str,
        mut drawn: Vec<(T, f64)>,
        read: fn(&Value) -> T,
    ) -> Vec<(T, f64)> {
        let share =
            number(self.get("stages", standard), 1) as f64 / drawn.iter().map(|entry| entry.1).sum::<f64>();
        drawn.iter_mut().for_each(|entry| entry.1 *= share);
        drawn.extend(
            list(self.get("stages", key))
                .iter()
                .map(|entry| (read(entry), number(entry.get("weight"), 0) as f64)),
        );
        let total: f64 = drawn.iter().map(|entry| entry.1).sum();
        drawn.into_iter().map(|(shown, weight)| (shown, weight / total)).collect()
    }

    /// Every board of a paid spin, with its chance.
    pub fn boards(&self, reels: usize) -> Vec<(Board, f64)> {
        let drawn = every(&(0..reels).map(|reel| self.windows(reel)).collect::<Vec<_>>());
        self.staged("outcomes", "standard_outcome", drawn, |entry| {
            list(entry.get("board")).iter().map(names).collect()
        })
    }
}

/// Every way to take one item from each list.
fn every<T: Clone>(lists: &[Vec<(T, f64)>]) -> Vec<(Vec<T>, f64)> {
    lists.iter().fold(vec![(Vec::new(), 1.0)], |ways, items| {
        let longer = |(way, p): &(Vec<T>, f64)| -> Vec<_> {
            items.iter().map(|(item, q)| ([way.clone(), vec![item.clone()]].concat(), p * q)).collect()
        };
        ways.iter().flat_map(longer).collect()
    })
}
