import type { Step } from '../../engine/protocol/step.ts'
import type { Move } from './messages.ts'

function describeValue(value: unknown): string {
  if (Array.isArray(value)) return value.map(describeValue).join(',')
  return typeof value === 'object' && value !== null ? Object.values(value).map(describeValue).join(' ') : String(value)
}

function describeStep(step: Step): string {
  if ('command' in step) return `/${step.command}`
  if ('advance' in step) return `wait ${step.advance / 1000} s`
  if ('wheel' in step) return `wheel ${step.wheel}${step.at ? ` at ${describeValue(step.at)}` : ''}`
  if ('mount' in step) return `mount ${step.mount}`
  if ('event' in step) return `event ${step.event}`
  if ('client' in step)
    return `${'post' in step ? 'post from' : `pointer ${String(step.pointer.type)} in`} ${step.client}`
  if ('window' in step) return `window ${Object.entries(step.window).flat().join(' ')}`
  const [kind = '', value] = Object.entries(step)[0] ?? []
  return `${kind} ${describeValue(value)}`
}

/** Such as `/files` or `wheel 3 at 50,12 on terminal`. */
export const describeMove = ({ surface, steps, echo }: Move): string =>
  `${(echo ?? steps).map(describeStep).join(', ')}${surface && !echo ? ` on ${surface}` : ''}`
