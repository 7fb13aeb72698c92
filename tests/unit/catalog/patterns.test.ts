import { expect, test } from 'vitest'
import { isPattern, selectedEvents } from '../../../engine/catalog/patterns.ts'
import { openSource } from '../../support/session.ts'

test.each([
  ['ui.render', true],
  ['ui.*', true],
  ['*', true],
  ['!tool.call', true],
  ['!classic.*', true],
  ['classic.*', false],
  ['tool.*', false],
  ['!ui.*', false],
  ['!ui.render', false],
])('a hook on %s is a render hook: %s', (pattern, isOne) => {
  expect(selectedEvents(pattern).includes('ui.render')).toBe(isOne)
})

test('a glob passes over the events that are hooked by name', () => {
  expect(selectedEvents('*').filter(event => /^(tool\.run|ui\.key|telemetry\.)/.test(event))).toEqual([])
  expect(selectedEvents('telemetry.*')).toEqual(['telemetry.log', 'telemetry.mark'])
})

test('a pattern is a name or a glob of one noun, which may be negated', () => {
  expect(['a.b', 'a.*', '*', '!a.b', '!a.*'].filter(text => !isPattern(text))).toEqual([])
  expect(['', 'a', '!*', '*.b', 'a.b*', 'a.b.c', '!!a.b'].filter(isPattern)).toEqual([])
})

test('a pass-through hook on classic.* has no site drawn for it', async () => {
  const sitesWith = async hooks => (await openSource({ hooks })).frame().sites.map(({ component }) => component)
  expect(await sitesWith(`on('classic.*', ($, e, next) => next(e))`)).toEqual(await sitesWith(''))
  expect(await sitesWith(`on('ui.*', ($, e, next) => next(e))`)).not.toEqual(await sitesWith(''))
})
