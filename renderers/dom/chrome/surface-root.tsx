import {
  type ClipboardEvent,
  type CSSProperties,
  type KeyboardEvent,
  type PropsWithChildren,
  type ReactNode,
  useCallback,
  useLayoutEffect,
  useRef,
  useState,
} from 'react'
import type { Frame } from '../../../engine/protocol/frame.ts'
import { type GraphicalSurface, roomOf } from '../../../engine/protocol/room.ts'
import { heatedGroups } from '../../shared/hover.ts'
import '../../shared/fonts.css'
import { classNames } from '../class-names.ts'
import type { Look } from '../color.ts'
import { inTheme, type Themed } from '../profile.ts'
import { PROFILES, typeOf } from '../profiles.ts'
import type { OnIntent } from '../scope.ts'
import { noteBlur, noteFocus, regainFocus } from '../site/follow-ring.ts'
import { type Stage, StageContext } from '../stage.ts'
import { FrozenContext } from '../svg/svg.tsx'
import { lookOf } from '../theme/look-of.ts'
import { engineKey } from './key-intent.ts'
import './surface.css'
import './sites.css'
import './conversation.css'
import '../../desktop/desktop.css'
import '../../mobile/mobile.css'
import '../../vscode/vscode.css'

function variables({ device }: Frame, { surface, theme, painted = {} }: Look, chatColumns: number): CSSProperties {
  const { keys, roles, tokens, weights } = PROFILES[surface]
  const named = (colors: Record<string, Themed>, prefix = ''): string[][] =>
    Object.entries(colors).map(([name, color]) => [`--${prefix}${name}`, inTheme(color, theme)])
  const [fontSize, lineHeight] = typeOf(surface, device, 'body')
  return {
    ...Object.fromEntries([...named(keys), ...named(roles), ...named(tokens, 'token-')]),
    ...Object.fromEntries(Object.entries(painted).map(([name, color]) => [`--${name}`, color])),
    '--semibold': weights.semibold,
    '--chat-columns': chatColumns,
    fontSize,
    lineHeight: `${lineHeight}px`,
  }
}

type SurfaceRootProps = PropsWithChildren<{
  frame: Frame
  surface: GraphicalSurface
  onIntent?: OnIntent
  isMeasuring?: boolean
}>

/** Gives what it holds a surface's type and colours, and sends the keys pressed inside it. */
export function SurfaceRoot({ frame, surface, onIntent, isMeasuring = false, children }: SurfaceRootProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null)
  const listener = useRef(onIntent)
  const lastKey = useRef<string>(undefined)
  const [isFrozen, setFrozen] = useState(false)
  useLayoutEffect(() => {
    listener.current = onIntent
    if (ref.current) regainFocus(ref.current)
    setFrozen(Boolean(ref.current?.closest('[data-frozen]')))
  }, [onIntent, frame])
  const send = useCallback<OnIntent>(intent => listener.current?.(intent), [])

  const onKeyDown = (event: KeyboardEvent): void => {
    const key = engineKey(event.nativeEvent, frame, lastKey.current)
    if (key === undefined) return
    event.preventDefault()
    event.stopPropagation()
    lastKey.current = key
    send({ type: 'key', key })
  }
  const onPaste = ({ target, clipboardData }: ClipboardEvent): void => {
    const isField = target instanceof Element && target.matches('input, textarea')
    if (!isField) send({ type: 'text', text: clipboardData.getData('text/plain') })
  }

  const room = roomOf(surface, frame.paneColumns, frame.device)
  const groups = heatedGroups(PROFILES[surface].hasHover ? frame.sites : [])
  const look = lookOf(frame, surface)
  const stage: Stage = { frame: { ...frame, theme: look.theme }, look, surface, room, groups, send, isMeasuring }
  return (
    <div
      ref={ref}
      className={classNames('surface', `on-${surface}`, `is-${look.theme}`)}
      style={variables(frame, look, room.chatColumns)}
      onFocus={({ currentTarget, target }) => noteFocus(currentTarget, target)}
      onBlur={({ currentTarget, target }) => noteBlur(currentTarget, target)}
      {...(onIntent && { tabIndex: -1, onKeyDown, onPaste })}
    >
      <StageContext value={stage}>
        <FrozenContext value={isFrozen}>{children}</FrozenContext>
      </StageContext>
    </div>
  )
}
