/**
 * Where each well-known CI system finds what to run. A change there decides what "checks passed" means. These hold on
 * every forge, since a repository may be mirrored; a forge adds its own with the capability `ciPaths`.
 */
const CI_SYSTEMS: Record<string, string[]> = {
  "GitHub Actions": [".github/workflows"],
  "Gitea and Forgejo Actions": [".{gitea,forgejo}/workflows"],
  AppVeyor: ["{.,}appveyor.{yml,yaml}"],
  "AWS CodeBuild": ["**/buildspec*.{yml,yaml}", ".codebuild"],
  "Azure Pipelines": ["**/{.,}azure-pipelines*.{yml,yaml}", "{.,}azure-pipelines", ".vsts-ci.{yml,yaml}"],
  Bamboo: ["bamboo-specs"],
  "Bitbucket Pipelines": ["bitbucket-pipelines.{yml,yaml}"],
  Bitrise: ["bitrise.{yml,yaml}"],
  Buildkite: ["**/.buildkite", "buildkite.{yml,yaml,json}", "buildkite/pipeline*.{yml,yaml,json}"],
  CircleCI: [".circleci", "circle.yml"],
  Cirrus: [".cirrus.{yml,yaml,star}", ".cirrus"],
  Codefresh: ["codefresh.{yml,yaml}"],
  Codemagic: ["codemagic.{yml,yaml}"],
  Drone: [".drone.{yml,yaml,jsonnet,star,starlark}", ".drone"],
  "GitLab CI": ["**/*.gitlab-ci.{yml,yaml}", ".gitlab-ci", ".gitlab/ci"],
  "Google Cloud Build": ["**/{*.,}cloudbuild*.{yml,yaml,json}", ".cloudbuild"],
  Harness: [".harness"],
  Jenkins: ["**/Jenkinsfile", "**/Jenkinsfile{.,_,-}*", "**/*{.,_,-}Jenkinsfile", ".jenkins"],
  Prow: [".prow.yaml", ".prow"],
  Screwdriver: ["screwdriver.yaml"],
  Semaphore: [".semaphore"],
  SourceHut: [".build.yml", ".builds"],
  Taskcluster: [".taskcluster.yml"],
  TeamCity: [".teamcity"],
  Tekton: [".tekton"],
  Travis: [".travis.{yml,yaml}", ".travis"],
  Woodpecker: [".woodpecker.{yml,yaml}", ".woodpecker"],
  Zuul: ["{.,}zuul.{yaml,d}"],
};

export const CI_PATHS = Object.values(CI_SYSTEMS).flat();
