use exact::{
    NotationError, NumberError, Rational, cut_decimal, full_number, parse_number, parse_written,
    scientific_down, scientific_up, to_f64, write_number,
};
use num_bigint::BigInt;
use rand::RngExt;

use crate::{number, seeds};

/// `-?[0-9]+(/[0-9]+|\.[0-9]+)?` as a state machine that shares nothing with the parser.
fn oracle(text: &str) -> Option<Rational> {
    let (mut above, mut below, mut scale) = (BigInt::ZERO, BigInt::ZERO, BigInt::from(1));
    let (mut state, mut sign) = ("start", 1);
    for symbol in text.chars() {
        let digit = "0123456789".find(symbol);
        state = match (state, symbol, digit) {
            ("start", '-', _) => {
                sign = -1;
                "sign"
            }
            ("whole", '.', _) => "point",
            ("whole", '/', _) => "slash",
            ("start" | "sign" | "whole", _, Some(digit)) => {
                above = above * 10 + digit;
                "whole"
            }
            ("point" | "places", _, Some(digit)) => {
                (above, scale) = (above * 10 + digit, scale * 10);
                "places"
            }
            ("slash" | "below", _, Some(digit)) => {
                below = below * 10 + digit;
                "below"
            }
            _ => return None,
        };
    }
    let below = match state {
        "whole" | "places" => scale,
        "below" => below,
        _ => return None,
    };
    (text.len() <= 128 && below != BigInt::ZERO).then(|| Rational::new(above * sign, below))
}

/// Set `FUZZ_CASES` for a longer run.
#[test]
fn the_grammar_agrees_with_a_state_machine_on_random_text() {
    let long = ["340282366920938463463374607431768211455", &"9".repeat(63)];
    let short =
        "0 0 1 7 00 12 - - . . / / + e E d _ , x \0 \n \t \u{a0} \u{2212} ٣ ５ ½ inf nan 400";
    let pieces: Vec<&str> = short.split(' ').chain(long).chain([" "]).collect();
    let cases = std::env::var("FUZZ_CASES").map_or(100_000, |cases| cases.parse().unwrap());
    let mut accepted = 0;
    for (_, mut rng) in seeds(cases) {
        let length = rng.random_range(0..7);
        let piece = |_| pieces[rng.random_range(0..pieces.len())];
        let text: String = (0..length).map(piece).collect();
        let (strict, written) = (parse_number(&text).ok(), parse_written(&text).ok());
        assert_eq!(strict, oracle(&text), "{text:?}");
        if let Some(value) = strict {
            assert_eq!(Some(&value), written.as_ref(), "{text:?}");
            assert_eq!(parse_number(&write_number(&value)).as_ref(), Ok(&value));
            assert_eq!(parse_written(&full_number(&value)), Ok(value));
            accepted += 1;
        }
        if let (Some(value), Ok(float)) = (written, text.parse::<f64>()) {
            assert_eq!(to_f64(&value), float, "{text:?}");
        }
    }
    assert!(accepted > cases / 50);
}

#[test]
fn the_grammar_refuses_what_integer_parsers_allow() {
    let odd = [
        "", "-", "+1", "1_0", "1.", ".5", "1.+5", "1/-2", "1/+2", "--1", "1/2/3", "٣", "1\n",
    ];
    for text in odd {
        assert_eq!(parse_number(text), Err(NumberError::Malformed), "{text:?}");
    }
    assert_eq!(parse_number("0/000"), Err(NumberError::ZeroDenominator));
    assert!(parse_number(&"1".repeat(128)).is_ok());
    assert_eq!(parse_number(&"1".repeat(129)), Err(NumberError::TooLong));
}

#[test]
fn written_numbers_keep_their_value_within_limits() {
    for text in [
        "+.25",
        "25.e-2",
        "2.5D-01",
        "1 / 4",
        "0.5/2",
        "\u{2212}1/-4",
    ] {
        assert_eq!(parse_written(text), Ok(number("0.25")), "{text}");
    }
    for text in [".", "e5", "1e", "1e+-1", "inf", "0x10", "1.2.3"] {
        assert_eq!(parse_written(text), Err(NotationError::Malformed), "{text}");
    }
    for text in ["1e401", "1e-99999999999999999999999"] {
        assert_eq!(parse_written(text), Err(NotationError::Exponent));
    }
}

#[test]
fn figures_round_in_the_stated_direction() {
    for (value, down, up) in [
        ("0.99999999", "9.99999e-1", "1e0"),
        ("1e-400", "1e-400", "1e-400"),
        ("-1234567", "1.23456e6", "1.23457e6"),
        ("0", "0", "0"),
    ] {
        assert_eq!(scientific_down(&number(value)), down);
        assert_eq!(scientific_up(&number(value)), up);
    }
    assert_eq!(cut_decimal(&number("2/3"), 3), "0.666");
    assert_eq!(full_number(&number("200/2")), "100");
    assert_eq!(full_number(&number("2/6")), "1/3");
}
