import { expect, test } from 'vitest'
import { openMod, siteOf } from '../../support/session.ts'
import { flatShader, themeMod } from '../../support/theme-mod.ts'

const open = (surface, shader = flatShader('vec4(level)')) => openMod(themeMod(shader), {}, { surface })
const answerOf = ({ said }) => JSON.parse(said.findLast(({ type }) => type === 'log').text)
const set = theme => ({ command: `set ${JSON.stringify(theme)}` })
const sceneOf = session => siteOf(session.frame(), 'Backdrop')

async function play(session, ...steps) {
  let last
  for await (const { outcome } of session.play(steps)) last = outcome
  return last
}

test('a theme is drawn once an app has attached, which is after session.start', async () => {
  const session = await open('desktop')
  expect(answerOf(session.opening)).toEqual({ isDrawn: false, requestId: 'backdrop', reason: expect.any(String) })
  expect(sceneOf(session).requestId).toBe('backdrop')

  const scene = await play(session, set({ backdrop: { scene: 'next', glass: { blur: 3 } } }))
  expect(answerOf(scene)).toEqual({ isDrawn: true, requestId: 'backdrop' })
  expect(sceneOf(session).props).toEqual({ scene: 'next', plugin: 'sample', glass: { blur: 3, opacity: 0.6 } })

  const ground = await play(session, set({ backdrop: { color: '#123' } }))
  expect(answerOf(ground)).toEqual({ isDrawn: true, requestId: 'theme' })
  expect(sceneOf(session)).toBeUndefined()

  const cleared = await play(session, { command: 'unset' })
  expect(answerOf(cleared)).toEqual({ isDrawn: false, reason: expect.any(String) })
  expect(cleared.frame.modTheme).toBeUndefined()
})

test('the terminal draws no theme, and a phone that joins takes it without style, sound or shader', async () => {
  const session = await open('terminal')
  const theme = {
    backdrop: { scene: 'test' },
    style: { Text: { italic: true } },
    sound: { cues: { done: { layers: [{ wave: 'pink' }] } } },
  }
  expect(answerOf(await play(session, set(theme))).isDrawn).toBe(false)
  const { frame } = await play(session, { attach: 'mobile' })
  expect(frame.modTheme).toBeUndefined()
  expect(frame.attached[0].modTheme).toEqual({ plugin: 'sample', backdrop: { scene: 'test' } })
  expect(siteOf(frame.attached[0], 'Backdrop')).toMatchObject({ tree: { type: 'Shader' } })
  expect(siteOf(frame.attached[0], 'Backdrop').program).toBeUndefined()
  expect(answerOf(await play(session, set(theme))).isDrawn).toBe(true)
})

test("a shader runs on the story's clock, and new values do not start it again", async () => {
  const session = await open('desktop')
  const { program } = sceneOf(session)
  await play(session, { advance: 700 }, { command: 'values {"level":1}' }, { advance: 300 })
  expect(sceneOf(session).program).toBe(program)
  expect(sceneOf(session).playback).toEqual({
    time: 1000,
    inputs: [
      { type: 'values', values: {}, time: 0 },
      { type: 'values', values: { level: 1 }, time: 700 },
    ],
  })
  await play(session, { window: { isMotionReduced: true } })
  expect(sceneOf(session).playback.stillBecause).toBe('motion')
})

test('a refused file or value is a fault, and the Svg stays', async () => {
  const broken = await open('desktop', flatShader('vec4(Math.PI)'))
  expect(broken.opening.faults).toMatchObject([{ kind: 'refused', place: { line: 3 } }])
  expect(sceneOf(broken)).toMatchObject({
    tree: { children: [{ type: 'Svg' }] },
    playback: { stillBecause: 'refused' },
  })

  const { faults } = await play(await open('desktop'), { command: 'values {"levle":1}' })
  expect(faults).toMatchObject([{ reason: expect.stringContaining('levle'), fix: expect.stringContaining('level') }])
})
