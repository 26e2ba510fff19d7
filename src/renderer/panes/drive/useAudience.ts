import { useEffect } from 'react'
import { stopArm } from '../../backend/arm.ts'
import { useStore } from '../../hooks/store.ts'
import { audienceStore } from '../../shell/navigation.ts'

/** Whether the pane fills the screen. */
export function useAudience(): [boolean, (isOn: boolean) => void] {
  const isOn = useStore(audienceStore)
  useEffect(() => {
    if (!isOn) return undefined
    // A browser spends Escape on leaving the full screen, and the page never sees the key.
    const onChange = (): void => {
      if (document.fullscreenElement) return
      stopArm()
      audienceStore.set(false)
    }
    document.addEventListener('fullscreenchange', onChange)
    // Where it is refused, the view still fills the window.
    document.documentElement.requestFullscreen().catch(() => {})
    return () => {
      document.removeEventListener('fullscreenchange', onChange)
      if (document.fullscreenElement) void document.exitFullscreen()
      audienceStore.set(false)
    }
  }, [isOn])
  return [isOn, audienceStore.set]
}
