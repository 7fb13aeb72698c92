import { ownWords } from '../elements.ts'
import type { Drawn, Flaw } from '../flaw.ts'

const SHOWN_PROPS = ['label', 'placeholder', 'submitLabel', 'text']

export function* privateGlyph({ elements }: Drawn): Generator<Flaw> {
  for (const element of elements) {
    const { node } = element
    const props: Record<string, unknown> = ('props' in node && node.props) || {}
    const options = node.type === 'Select' ? node.props.options.map(({ label, value }) => label ?? value) : []
    const shown = [ownWords(element), ...SHOWN_PROPS.map(prop => props[prop]), ...options].join('')
    const code = /\p{Co}/u.exec(shown)?.[0].codePointAt(0)
    if (code === undefined) continue
    yield {
      rule: 'private-glyph',
      element,
      kin: 'font',
      isCertain: true,
      message: `U+${code.toString(16).toUpperCase()} is a private-use character, which is a blank box without a patched font`,
      fix: 'Use a standard character, or put such icons behind an option that is off by default.',
    }
  }
}
