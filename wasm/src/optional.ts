/**
 * The first of these modules that loads. A bundler must not see their names: it would fail where
 * they are not installed, and ship them to every page where they are.
 */
export async function importUnbundled<Module>(names: readonly string[]): Promise<Module> {
  let failure: unknown;
  for (const name of names) {
    try {
      return await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
}
