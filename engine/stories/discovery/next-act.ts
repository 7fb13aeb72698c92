import { isDeepStrictEqual } from 'node:util'
import type { Step, StepForms } from '../../protocol/step.ts'
import { controlsOf } from '../../sites/controls.ts'
import { sampleText } from '../../world/stub-model/sample-values.ts'
import { UNDOES } from './guesses.ts'
import type { Trial } from './trial.ts'

const INVITES =
  /\b(add|new|create|save|submit|start|begin|play|generate|load|scan|run|open|show|demo)\b|^\W*[+＋]|添加|新增|新建|追加|开始|開始|추가|시작/i

const SEARCHES = /search|filter|find|query|検索|搜[索尋]|검색/i

/** What a person would do next to put something in what a trial shows. Only a button is used twice, after a field has changed. */
export function nextAct({ question, sites, story }: Trial): Step | undefined {
  if (question) return { answer: question.options.find(option => !UNDOES.test(option)) ?? sampleText([question.text]) }
  const controls = sites.flatMap(({ tree }) => controlsOf(tree)).filter(({ isHidden, key }) => !isHidden && key !== '')
  const fill = (index: number): StepForms['input'][] =>
    controls.flatMap(({ node, key }) => {
      if (node.type !== 'Input') return []
      const names = [key, node.props.label ?? '', node.props.placeholder ?? '']
      return { input: key, text: SEARCHES.test(names.join(' ')) ? 'forecast' : sampleText(names, index) }
    })
  const choices = controls.flatMap(({ node, key }) => {
    const option = node.type === 'Select' && node.props.options.find(({ value }) => value && value !== node.props.value)
    return option ? { select: key, value: option.value } : []
  })
  const buttons = controls
    .flatMap(({ node, key }) => (node.type === 'Button' ? { key, words: `${node.props.label} ${key}` } : []))
    .filter(({ words }) => !UNDOES.test(words))
  const presses = (isInviting: boolean): Step[] =>
    buttons.filter(({ words }) => INVITES.test(words) === isInviting).map(({ key }) => ({ press: key }))
  // A field that a button reads hears only of changes.
  const changes = fill(1).map(field => ({ ...field, submit: false }))
  const { steps = [] } = story
  const sinceChange = steps.slice(steps.findLastIndex(step => 'input' in step || 'select' in step) + 1)
  return [...fill(0), ...changes, ...presses(true), ...choices, ...presses(false)].find(
    act => !('press' in act ? sinceChange : steps).some(step => isDeepStrictEqual(step, act)),
  )
}
