export function Credits() {
  return (
    <footer>
      <h2>Credits</h2>
      <p>
        The method is that of the article <cite>The Atlas Neuron</cite>. The preset “paper” follows
        it; “plus”, which also reads the pad, keeps its landmarks on the charts. The pad’s edges
        follow Liu and others (2003). DER++ is by Buzzega, Boschini, Porrello, Abati and Calderara
        (2020), as are the published figures of the baselines that the article does not list.
      </p>
      <p>
        The race uses the MNIST database, by Yann LeCun, Corinna Cortes and Christopher Burges, and
        Fashion-MNIST, by Han Xiao, Kashif Rasul and Roland Vollgraf (© 2017 Zalando SE, MIT
        licence). The neuron behind the pad learned from MNIST and from{" "}
        <cite>Pen-Based Recognition of Handwritten Digits</cite>, by E. Alpaydin and F. Alimoglu
        (1998, UCI Machine Learning Repository,{" "}
        <a href="https://creativecommons.org/licenses/by/4.0/">CC BY 4.0</a>), whose pen strokes
        were drawn as images for it. It also learned from digits set in free fonts, under the SIL
        Open Font License, Apache 2.0 and DejaVu’s licence. The patch layer follows Coates, Ng and
        Lee (2011), and learned from CIFAR-10, by Alex Krizhevsky (2009).
      </p>
      <p>
        The text is set in Source Serif, by Adobe, under the SIL Open Font License. All that this
        page includes comes with <a href="licenses.txt">its licence</a>.
      </p>
    </footer>
  );
}
