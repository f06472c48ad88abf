/** The lab's command line. It treats every target, Java or peer, as a process that serves HTTP. */
package dev.storefront.lab;
