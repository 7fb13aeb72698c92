import { type InlineOptions, runInlineTests } from '../../engine/inline/run-inline-tests.ts'
import type { SourceFile } from '../../engine/loader/source-file.ts'
import { isDropped } from '../../renderers/dom/limits.ts'
import { linesToText } from '../../renderers/terminal/output/text.ts'
import { measureTerminal, siteLines } from '../../renderers/terminal/screen/draw-body.ts'
import { visibleLines } from '../../renderers/terminal/text/visible-lines.ts'

/** Runs inline tests with the terminal's layout on every surface, so that none of them needs a browser. */
export const runInline = (sources: SourceFile[], options: Omit<InlineOptions, 'measure' | 'eye'>): Promise<void> =>
  runInlineTests(sources, {
    ...options,
    measure: measureTerminal,
    eye: {
      paint: (site, frame) => linesToText(visibleLines(siteLines(site, frame))),
      isDropped: (node, { surface, device }) => surface !== 'terminal' && isDropped(node, surface, device),
    },
  })
