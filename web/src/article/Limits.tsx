export function Limits() {
  return (
    <section>
      <h2 id="limits">What it cannot do</h2>
      <p>
        <b>It grows.</b> Every world adds a page, so memory and the time to answer grow with the
        number of worlds. On long streams it stores far more than the networks it beats.
      </p>
      <p>
        <b>Worlds must look different.</b> It knows a world only by its inputs. Nearby angles share
        a page, and it needs a few batches of one world before it can notice the next.
      </p>
      <p>
        <b>Its features are shallow.</b> Pixels or edges will do for small, centred pictures. On
        photographs, one layer of patches stays well behind a deep network, and forgetting a large
        class costs the others accuracy.
      </p>
      <p>
        <b>Pages share nothing.</b> The twentieth world is learned from scratch, like the first.
      </p>
    </section>
  );
}
