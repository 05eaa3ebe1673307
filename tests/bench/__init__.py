"""The benchmark: `./build.sh bench`. docs/performance.md describes each line."""
