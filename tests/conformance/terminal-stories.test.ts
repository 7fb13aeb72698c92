import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { siteLines } from '../../renderers/terminal/screen/draw-screen.ts'
import { visibleLines } from '../../renderers/terminal/text/visible-lines.ts'
import { fixture } from '../support/cli.ts'
import { openMod, siteOf } from '../support/session.ts'

test.each(readdirSync(fixture('terminal', 'stories')))('%s plays as it was recorded', async file => {
  const { mod, frames, steps, ...story } = JSON.parse(readFileSync(fixture('terminal', 'stories', file), 'utf8'))
  const session = await openMod(fixture('terminal', 'mods', mod), story)
  for (const [index, step] of steps.entries()) {
    const { frame, events } = await session.step(step)
    const site = siteOf(frame, story.site)
    const { lines, body, events: heard } = frames[index]
    expect(
      { body: site?.body, events, lines: site ? visibleLines(siteLines(site, frame)) : [] },
      `step ${index}: ${JSON.stringify(step)}`,
    ).toEqual({ body, events: heard, lines })
  }
})
