import { cloudTasks } from '../tasks/clouds.ts'
import { demonstrationTasks } from '../tasks/demonstrations.ts'
import { driveTasks } from '../tasks/drive.ts'
import { experimentTasks } from '../tasks/experiments.ts'
import { labelTasks } from '../tasks/labels.ts'
import { modelTasks } from '../tasks/models.ts'
import { projectTasks } from '../tasks/projects.ts'
import { robotTasks } from '../tasks/robot.ts'
import { takeTasks } from '../tasks/takes.ts'
import { taskRunner } from './control.ts'

const TASKS = {
  ...projectTasks,
  ...demonstrationTasks,
  ...modelTasks,
  ...experimentTasks,
  ...takeTasks,
  ...driveTasks,
  ...robotTasks,
  ...labelTasks,
  ...cloudTasks,
}

export type Tasks = typeof TASKS

export default taskRunner(TASKS)
