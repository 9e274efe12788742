packages:
  - packages/*
  - examples/*
  - bench
linkWorkspacePackages: true
allowBuilds:
  '@swc/core': false
  '@parcel/watcher': false
  better-sqlite3: false
minimumReleaseAge: 1440
# Tests and scripts at the root import the packages by name. The root manifest cannot list them: npm reads it too.
publicHoistPattern:
  - '@spillway/*'
