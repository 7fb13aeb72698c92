import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { siteLines } from '../../renderers/terminal/screen/draw-screen.ts'
import { visibleLines } from '../../renderers/terminal/text/visible-lines.ts'
import { fixture } from '../support/cli.ts'
import { openMod, siteOf } from '../support/session.ts'

/** Frames whose lines differ: Claude Code leaves a card lit there after its pane has grown away from the pointer. */
const KNOWN_MISSES = { 'inline-fits.json': [19, 20, 23] }

test.each(readdirSync(fixture('terminal', 'stories')))('%s plays as it was recorded', async file => {
  const { mod, frames, steps, ...story } = JSON.parse(readFileSync(fixture('terminal', 'stories', file), 'utf8'))
  const folderOf = name => fixture('terminal', 'mods', name)
  const session = await openMod(folderOf(mod), { ...story, with: story.with?.map(folderOf) })
  for (const [index, step] of steps.entries()) {
    const { frame, events } = await session.step(step)
    const site = siteOf(frame, story.site)
    const { lines, body, events: heard } = frames[index]
    const drawn = site ? visibleLines(siteLines(site, frame)) : []
    const where = `step ${index}: ${JSON.stringify(step)}`
    expect({ body: site?.body, events }, where).toEqual({ body, events: heard })
    if (KNOWN_MISSES[file]?.includes(index)) expect(drawn, where).not.toEqual(lines)
    else expect(drawn, where).toEqual(lines)
  }
})
