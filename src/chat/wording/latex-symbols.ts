function table(entries: string): ReadonlyMap<string, string> {
  return new Map(
    entries
      .trim()
      .split(/\s+/)
      .map((entry) => entry.split(':') as [string, string]),
  );
}

function alphabet(plain: string, styled: string): ReadonlyMap<string, string> {
  return new Map([...styled].map((character, index) => [plain.charAt(index), character]));
}

export const SYMBOLS = table(`
  alpha:α beta:β gamma:γ delta:δ epsilon:ε varepsilon:ε zeta:ζ eta:η theta:θ vartheta:ϑ iota:ι kappa:κ lambda:λ mu:μ
  nu:ν xi:ξ pi:π rho:ρ varrho:ϱ sigma:σ varsigma:ς tau:τ upsilon:υ phi:φ varphi:φ chi:χ psi:ψ omega:ω
  Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Upsilon:Υ Phi:Φ Psi:Ψ Omega:Ω
  times:× div:÷ cdot:· pm:± mp:∓ ast:∗ star:⋆ circ:∘ bullet:• oplus:⊕ otimes:⊗ odot:⊙ setminus:∖ dagger:†
  le:≤ leq:≤ leqslant:≤ ge:≥ geq:≥ geqslant:≥ ne:≠ neq:≠ lt:< gt:> ll:≪ gg:≫ approx:≈ sim:∼ simeq:≃ cong:≅ equiv:≡
  propto:∝ perp:⊥ parallel:∥ mid:| nmid:∤ coloneqq:≔ vdash:⊢ models:⊨ top:⊤ bot:⊥ lesssim:≲ gtrsim:≳
  to:→ rightarrow:→ leftarrow:← gets:← leftrightarrow:↔ Rightarrow:⇒ Leftarrow:⇐ Leftrightarrow:⇔ implies:⇒ iff:⇔
  longrightarrow:→ longleftarrow:← longleftrightarrow:↔ Longrightarrow:⇒ Longleftarrow:⇐ Longleftrightarrow:⇔
  mapsto:↦ uparrow:↑ downarrow:↓ Uparrow:⇑ Downarrow:⇓ nearrow:↗ searrow:↘ rightleftharpoons:⇌ hookrightarrow:↪
  in:∈ notin:∉ ni:∋ subset:⊂ subseteq:⊆ supset:⊃ supseteq:⊇ cup:∪ cap:∩ bigcup:⋃ bigcap:⋂ emptyset:∅ varnothing:∅
  forall:∀ exists:∃ nexists:∄ neg:¬ lnot:¬ land:∧ wedge:∧ lor:∨ vee:∨ therefore:∴ because:∵
  sum:∑ prod:∏ int:∫ iint:∬ iiint:∭ oint:∮ partial:∂ nabla:∇ infty:∞ hbar:ℏ ell:ℓ Re:ℜ Im:ℑ aleph:ℵ prime:′
  angle:∠ triangle:△ square:□ Box:□ blacksquare:■ degree:° checkmark:✓ dots:… ldots:… cdots:⋯ vdots:⋮ ddots:⋱
  langle:⟨ rangle:⟩ lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ lbrace:{ rbrace:} vert:| lvert:| rvert:| Vert:‖ lVert:‖ rVert:‖ |:‖
`);

export const ACCENTS = table(`
  bar:\u0304 overline:\u0305 hat:\u0302 widehat:\u0302 tilde:\u0303 widetilde:\u0303 dot:\u0307 ddot:\u0308
  vec:\u20d7 overrightarrow:\u20d7 cancel:\u0336 not:\u0338
`);

export const RAISED = alphabet(
  '0123456789+-=()abcdefghijklmnoprstuvwxyzT',
  '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ',
);
export const LOWERED = alphabet('0123456789+-=()aehijklmnoprstuvx', '₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ');
export const NUMBER_SETS = alphabet('CNPQRZ', 'ℂℕℙℚℝℤ');
