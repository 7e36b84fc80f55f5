//! The TeX between `$$` and `$$` as plain text: `x^2` is x², and `\frac{a}{b+c}` is a/(b+c).

use crate::limits;

/// Each command's name, then what it stands for. Any other, such as `\sin`, is shown by its name.
const SYMBOLS: &str = "alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ \
    iota ι kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi φ varphi φ chi χ \
    psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω times × \
    cdot · div ÷ pm ± le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ equiv ≡ sim ∼ propto ∝ infty ∞ \
    sum ∑ prod ∏ int ∫ partial ∂ nabla ∇ in ∈ notin ∉ subset ⊂ subseteq ⊆ cup ∪ cap ∩ forall ∀ \
    exists ∃ neg ¬ land ∧ lor ∨ oplus ⊕ otimes ⊗ circ ∘ to → rightarrow → leftarrow ← Rightarrow ⇒ \
    mapsto ↦ dots … ldots … cdots ⋯ mid | langle ⟨ rangle ⟩";

/// Commands that only change the look of what follows.
const STYLES: &str = "big Big bigg Bigg boldsymbol displaystyle left mathbb mathbf mathcal mathit \
    mathrm operatorname overbrace right text textbf textit underbrace";

const RAISED: [&str; 2] = ["0123456789+-=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ"];
const LOWERED: [&str; 2] = ["0123456789+-=()", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"];

/// `text` with each formula in it written out. Prices such as "$$ or $$$" stay.
pub(super) fn without_formulas(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("$$")
        && let Some((mut formula, after)) = after.split_once("$$")
        && !formula.is_empty()
        && !formula.starts_with('$')
        && !after.starts_with('$')
    {
        plain.push_str(before);
        while !formula.is_empty() {
            plain.push_str(&term(&mut formula, 0));
        }
        rest = after;
    }
    plain + rest
}

/// Takes a character, a group or a command with its arguments.
fn term(rest: &mut &str, depth: usize) -> String {
    let Some(first) = take_character(rest) else { return String::new() };
    match first {
        _ if depth > limits::DEPTH => first.into(),
        '{' => {
            let mut text = String::new();
            while !rest.is_empty() && !rest.starts_with('}') {
                text.push_str(&term(rest, depth + 1));
            }
            take_character(rest);
            text
        }
        '^' => script(first, &argument(rest, depth), RAISED),
        '_' => script(first, &argument(rest, depth), LOWERED),
        '\\' => command(rest, depth),
        '&' | '~' => " ".to_owned(),
        _ => first.into(),
    }
}

fn argument(rest: &mut &str, depth: usize) -> String {
    *rest = rest.trim_start();
    term(rest, depth + 1).trim().to_owned()
}

fn command(rest: &mut &str, depth: usize) -> String {
    let name;
    (name, *rest) =
        rest.split_at(rest.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(rest.len()));
    if name == "sqrt"
        && let Some((index, after)) = rest.strip_prefix('[').and_then(|it| it.split_once(']'))
    {
        *rest = after;
        return format!("{}√{}", script('^', index, RAISED), grouped(&argument(rest, depth)));
    }
    let mut argument = || argument(rest, depth);
    match name {
        "frac" | "dfrac" | "tfrac" => format!("{}/{}", grouped(&argument()), grouped(&argument())),
        "sqrt" => format!("√{}", grouped(&argument())),
        "hat" => argument() + "\u{302}",
        "bar" | "overline" => argument() + "\u{304}",
        "begin" | "end" => match (name, argument().ends_with("matrix")) {
            ("begin", true) => "[".to_owned(),
            (_, true) => "]".to_owned(),
            _ => String::new(),
        },
        "quad" | "qquad" => " ".to_owned(),
        "" => match take_character(rest) {
            Some('\\') => "; ".to_owned(),
            Some(',' | ';' | ':' | '!') | None => " ".to_owned(),
            Some(character) => character.into(),
        },
        _ if STYLES.split(' ').any(|style| style == name) => String::new(),
        _ => {
            let symbol = SYMBOLS.split(' ').skip_while(|word| *word != name).nth(1);
            symbol.unwrap_or(name).to_owned()
        }
    }
}

/// In small characters if Unicode has them all, and else after its `mark`.
fn script(mark: char, text: &str, [ordinary, small]: [&str; 2]) -> String {
    let shrunk = text.chars().map(|character| small.chars().nth(ordinary.find(character)?));
    shrunk.collect::<Option<_>>().unwrap_or_else(|| format!("{mark}{}", grouped(text)))
}

fn grouped(text: &str) -> String {
    let is_one = text.chars().count() == 1 || text.chars().all(char::is_numeric);
    if is_one { text.to_owned() } else { format!("({text})") }
}

fn take_character(rest: &mut &str) -> Option<char> {
    let first = rest.chars().next()?;
    *rest = &rest[first.len_utf8()..];
    Some(first)
}
