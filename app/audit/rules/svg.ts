import { PROFILES } from '../../../renderers/dom/profiles.ts'
import type { Drawn, Flaw } from '../flaw.ts'

export function* svg({ frame: { surface }, site, elements }: Drawn): Generator<Flaw> {
  for (const element of elements) {
    if (element.node.type !== 'Svg' || surface === 'terminal') continue
    const { alt, isInteractive, width, source } = element.node.props
    if (alt.trim() === '') {
      const message = 'This Svg has an empty alt: Desktop leaves it out, and a screen reader has nothing to say'
      yield { rule: 'svg-alt', element, message, fix: 'Say in alt what the picture shows.' }
    }
    if (!isInteractive || site.region === 'backdrop' || PROFILES[surface].interactiveSvg !== 'bare-frame') continue
    if (width === undefined) {
      const message = 'An interactive Svg with no width stays 300 pixels wide, whatever its markup says'
      yield { rule: 'svg-frame', element, detail: 'width', message, fix: 'Give the element a width.' }
    }
    if (!/color-scheme\s*[:=][^;}>]*\bdark\b/.test(source)) {
      const message = 'An interactive Svg with no colour scheme is drawn on a white box in the dark theme'
      const fix = 'Add style="color-scheme: light dark" to the <svg>.'
      yield { rule: 'svg-frame', element, detail: 'scheme', message, fix }
    }
  }
}
