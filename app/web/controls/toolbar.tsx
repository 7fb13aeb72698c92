import './controls.css'
import { type PropsWithChildren, type ReactNode, useEffect } from 'react'
import { SURFACES } from '../../../engine/protocol/surface.ts'
import logo from '../logo.svg'
import { Segments } from '../parts/segments.tsx'
import { Tool } from '../parts/tool.tsx'
import { changeSetup, changeView } from '../state/actions.ts'
import { useStore } from '../state/store.ts'

const SURFACE_OPTIONS = [[undefined, 'All four'] as const, ...SURFACES.map(surface => [surface, surface] as const)]
const EXTENT_OPTIONS = [
  [false, 'Sites', 'Only what the mod draws'],
  [true, 'Window', "Each app's whole window"],
] as const

export function ThemeTool(): ReactNode {
  const scene = useStore(state => state.scene)
  const otherTheme = scene?.theme === 'light' ? 'dark' : 'light'
  return (
    <Tool
      icon={otherTheme === 'light' ? 'moon' : 'sun'}
      label={`Draw the mod in the ${otherTheme} theme`}
      onClick={() => changeSetup({ theme: otherTheme === scene?.ownTheme ? undefined : otherTheme })}
    />
  )
}

/** What is on show, and how. `children` are the tools at its end. */
export function Toolbar({ children }: PropsWithChildren): ReactNode {
  const { surface, isWindow } = useStore(({ view }) => view)
  const scene = useStore(state => state.scene)
  const openMod = useStore(({ index }) => index?.open)
  const title = scene ? `${scene.story.name} · ${scene.mod} · modstage` : 'modstage'
  useEffect(() => void (document.title = title), [title])

  return (
    <header className="toolbar">
      <h1 className="toolbar-title">
        <img src={logo} alt="modstage" />
        <b>{scene?.mod ?? openMod}</b>
        {scene && <span>{scene.story.name}</span>}
      </h1>
      <div className="toolbar-group">
        <Segments
          label="Surfaces"
          value={surface}
          options={SURFACE_OPTIONS}
          onChange={chosen => changeView({ surface: chosen })}
        />
        <Segments
          label="Show"
          value={isWindow}
          options={EXTENT_OPTIONS}
          onChange={chosen => changeView({ isWindow: chosen })}
        />
      </div>
      <div className="toolbar-group toolbar-end">{children}</div>
    </header>
  )
}
