import './controls.css'
import { type ReactNode, useState } from 'react'
import { SURFACES } from '../../../engine/protocol/surface.ts'
import logo from '../logo.svg'
import { Segments } from '../parts/segments.tsx'
import { Tool } from '../parts/tool.tsx'
import { WhileConnected } from '../parts/while-connected.tsx'
import { ReviewDialog } from '../review/review-dialog.tsx'
import { savePicture } from '../stage/save-picture.ts'
import { changeSetup, changeView } from '../state/actions.ts'
import { useStore } from '../state/store.ts'
import { RecordButton } from './record-button.tsx'
import { SettingsMenu } from './settings-menu.tsx'
import { SizePresets } from './size-presets.tsx'

const SURFACE_OPTIONS = [[undefined, 'All four'] as const, ...SURFACES.map(surface => [surface, surface] as const)]
const EXTENT_OPTIONS = [
  [false, 'Sites', 'Only what the mod draws'],
  [true, 'Window', "Each app's whole window"],
] as const

export function Toolbar(): ReactNode {
  const { surface, isWindow } = useStore(({ view }) => view)
  const scene = useStore(state => state.scene)
  const openMod = useStore(({ index }) => index?.open)
  const [isReviewing, setReviewing] = useState(false)
  const otherTheme = scene?.theme === 'light' ? 'dark' : 'light'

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
      <div className="toolbar-group toolbar-end">
        <WhileConnected>
          <SizePresets />
          <Tool
            icon={otherTheme === 'light' ? 'moon' : 'sun'}
            label={`Draw the mod in the ${otherTheme} theme`}
            onClick={() => changeSetup({ theme: otherTheme === scene?.ownTheme ? undefined : otherTheme })}
          />
          <SettingsMenu />
          <Tool
            icon="download"
            label="Save the stage as PNG"
            onClick={() => savePicture(surface ? [surface] : SURFACES)}
          />
          <Tool
            icon="compare"
            title="Compare each story with its baseline"
            disabled={!scene}
            onClick={() => setReviewing(true)}
          >
            Snapshots
          </Tool>
          <RecordButton />
        </WhileConnected>
      </div>
      {isReviewing && <ReviewDialog onClose={() => setReviewing(false)} />}
    </header>
  )
}
