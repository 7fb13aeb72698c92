import { type ReactNode, useState } from 'react'
import { SURFACES } from '../../../engine/protocol/surface.ts'
import { Tool } from '../parts/tool.tsx'
import { WhileConnected } from '../parts/while-connected.tsx'
import { ReviewDialog } from '../review/review-dialog.tsx'
import { savePicture } from '../stage/save-picture.ts'
import { useStore } from '../state/store.ts'
import { RecordButton } from './record-button.tsx'
import { SettingsMenu } from './settings-menu.tsx'
import { SizePresets } from './size-presets.tsx'
import { ThemeTool } from './toolbar.tsx'

/** The end of the toolbar, where each tool needs the server. */
export function LiveTools(): ReactNode {
  const surface = useStore(({ view }) => view.surface)
  const scene = useStore(state => state.scene)
  const [isReviewing, setReviewing] = useState(false)
  return (
    <>
      <WhileConnected>
        <SizePresets />
        <ThemeTool />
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
      {isReviewing && <ReviewDialog onClose={() => setReviewing(false)} />}
    </>
  )
}
