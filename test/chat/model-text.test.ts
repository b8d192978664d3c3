import { expect, test } from 'vitest';
import { compose } from '../../src/chat/wording/compose.ts';
import { testSettings } from '../support/basics.ts';

const settings = testSettings();
const sent = (text) => compose({ text, byModel: true }, settings, 'en').parts.join('');
const r = String.raw;

test.each([
  '<thought>hmm</thought>Halo',
  '<seed:think>hmm</seed:think>Halo',
  '<think>the tag `</think>` hmm</think>Halo',
  '[THINK]hmm[/THINK]Halo',
  'hmm◁/think▷Halo',
  'We greet. </think> Halo',
  'we greet </think> Halo',
  'They ask what </think> means.\n</think>\n\nHalo',
  '<|channel>thought\nhmm<channel|>Halo<turn|>',
  '<|channel|>analysis<|message|>hmm<|end|><|start|>assistant<|channel|>final<|message|>Halo<|return|>',
  'analysisWe greet.assistantfinalHalo',
  '<|START_THINKING|>hmm<|END_THINKING|><|START_RESPONSE|>Halo<|END_RESPONSE|>',
  'Here are my reasoning steps:\nhmm\n[BEGIN FINAL RESPONSE]\nHalo\n[END FINAL RESPONSE]',
  '<think>hmm</think>\n<answer>\nHalo\n</answer>',
  'Halo <think>The user',
  'Halo\n<|channel>thought\nhmm',
  'Halo\n<tool_call>{"name":"a","arguments":{"b":"</think>"}}</tool_call>',
  'Halo <｜DSML｜function_calls>\n<｜DSML｜invoke name="a',
  'Halo [TOOL_CALLS]a[ARGS]{',
])('%j says only the greeting', (text) => expect(sent(text)).toBe('Halo'));

test.each([
  [r`A $\rightarrow$ B, A$\to$B, H$_2$O, x \le y`, 'A → B, A→B, H₂O, x ≤ y'],
  [r`$2\,500$, 2\,500, $2{,}5\%$`, '2\u202f500, 2\u202f500, 2,5%'],
  [r`$$x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}$$`, 'x = (-b ± √(b² - 4ac))/(2a)'],
  [r`$\frac{1}{2}x$, $2\frac12$, $6 \div \frac{2}{3}$, $\frac{\frac{a}{b}}{c}$`, '(1/2)x, 2 1/2, 6 ÷ (2/3), (a/b)/c'],
  [r`\(\sqrt[3]{8} + \sqrt{2}x + e^{i\pi} + a_{n+1} + \sin 30^\circ\)`, '∛8 + √(2)x + e^(iπ) + aₙ₊₁ + sin 30°'],
  [r`$\frac12\pi + \frac34\,x + 2\sqrt[5]{3}$`, '(1/2)π + (3/4)\u202fx + 2·⁵√3'],
  ['$1, 2, 3$ dan $10 - 5$ dan $(2, 5)$', '1, 2, 3 dan 10 - 5 dan (2, 5)'],
  [r`$\ce{2H2 + O2 -> 2H2O}$, $\ce{Ca(OH)2}$, $10-5$`, '2H₂ + O₂ → 2H₂O, Ca(OH)₂, 10-5'],
  ['$ x + 1 $, $5 cm$, nilai $x^2$nya', 'x + 1, 5 cm, nilai x²nya'],
  [r`**$a_b * c_d * \text{luas_1}$**`, '*a_b ∗ c_d ∗ luas_1*'],
  ['\\[\n\\begin{aligned}\na &= 1 \\\\\n- b &= 2\n\\end{aligned}\n\\]', 'a = 1\n- b = 2'],
  [r`$f = \begin{cases} 1 & x > 0 \\ 0, & \text{lain} \end{cases}$`, 'f = { 1, x > 0; 0, lain }'],
  [r`\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}`, '[1, 2; 3, 4]'],
  [r`$5 untuk $x \in \mathbb{R}$, $\odd{a}{b}$`, r`$5 untuk x ∈ ℝ, \odd{a}{b}`],
  ['| a | b |\n|-|-|\n| $|x|$ | 2 |', '```\na    b\n|x|  2\n```'],
  [`$$${'{'.repeat(50)}a_1${'}'.repeat(50)}$$`, `${'{'.repeat(50)}a_1${'}'.repeat(50)}`],
])('%s reads %s', (latex, text) => expect(sent(latex)).toBe(text));

test.each([
  '$5 and $10, $5-$10, atau 5$ atau 6$, US$5 (US$), $ 5 dan $ 6',
  'echo $HOME/$USER $a=$(pwd) "$x" "$y" $1$2',
  '$5 or 6$, $7 US$, $ 8 + $ 9, $10 + $20 = $30',
  '$10, 5$ dan $2.50; 3$, $20k & 15k$, $5–10$, $8/bln (7 US$)',
  'Model menulis </think> saat selesai, jadi cari tag "</think>" atau </think>.',
  'Sekitar $5-10$ saja',
  'Pikiran diawali <think> dan diakhiri </think> lalu jawaban, between <think> and </think>.',
  'echo $$ lalu kill $$',
  r`C:\pi\beta dan D:\to`,
  '`$x^2$` dan `[THINK]`\n\n```\n$\\alpha$ <thought>a</thought> <tool_call>{}</tool_call>\n```',
  'Qwen memakai tag <tool_call> dan Mistral [TOOL_CALLS] untuk itu.',
])('%j is left alone', (text) => expect(sent(text)).toBe(text));
