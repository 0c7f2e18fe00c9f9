packages:
  - packages/*
  - apps/*

# Any script installs first, so a fresh clone needs one command.
verifyDepsBeforeRun: install

onlyBuiltDependencies:
  - bun
  - esbuild
  - node-pty

# Optional accelerators of @effect/platform that ptyard never loads.
ignoredBuiltDependencies:
  - "@parcel/watcher"
  - msgpackr-extract
  # Its binaries come prebuilt, in packages of their own.
  - koffi

# vitest 3 fails a run whose tests all pass, if one of them keeps its worker's event loop busy for a minute, as a long
# property test or an install can. The patch removes that limit, as vitest 5 has.
patchedDependencies:
  vitest@3.2.7: patches/vitest@3.2.7.patch
